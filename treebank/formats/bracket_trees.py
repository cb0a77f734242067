"""One bracketed tree, read and written without recursion. Penn brackets and discbracket share this."""

import re
from collections.abc import Iterator, Sequence
from itertools import count, repeat

from treebank.errors import InputError
from treebank.formats.bracket_labels import escape, join_label, split_label, unescape
from treebank.formats.losses import Losses
from treebank.formats.validation import check_token_count, too_deep
from treebank.limits import MAX_DEPTH
from treebank.sentence import Sentence, Token
from treebank.tree import ROOT, Tree

TRACE = "-NONE-"
ROOT_LABELS = ("", "ROOT", "VROOT", "TOP")

# Parsers leave brackets unescaped in `($( -)`, `(NN ()`, `(NN ))` and `(NNS teacher(s))`.
_PIECE = re.compile(
    r"""\s*+(?:
        (\()\s*+(\$\((?=\s)|[^\s()]*+)                              # a label,
        (?:\s++([^\s()]++(?>\([^\s()]*+\)[^\s()]*+)*+|[()](?=\)))\s*+\))?   # perhaps of a word,
        |([^\s()]++)                                                # or a bare word;
        |(?=\))
    )(\)*+)                                                         # then the phrases that end here""",
    re.VERBOSE,
)
# A line such as `#1)` is the end of a tree that was wrapped before its word.
_COMMENT = re.compile(r"^(?:\*x\*|%%|;;|#(?![^\s()]*+\)(?:[^\n]*\))?$)).*", re.MULTILINE)


def without_comments(text: str) -> str:
    """Their lines stay, empty."""
    return _COMMENT.sub("", text)


def with_escapes(text: str) -> str:
    """The same tree as other tools can read it: without a bare bracket in a word or tag."""

    def escaped(piece: re.Match[str]) -> str:
        _, label, word, _, closing = piece.groups("")
        if not {"(", ")"} & set(label + word):
            return piece[0]
        indent = text[piece.start() : piece.start(1)]
        return f"{indent}({escape(label)}{f' {escape(word)})' if word else ''}{closing}"

    return _PIECE.sub(escaped, text)


def parse_tree(text: str) -> tuple[Sequence[str], Sequence[str], Tree]:
    """The words and tags of the leaves, in the order of the text, and the tree. Traces are left out."""
    leaves: list[tuple[str, str, str, int]] = []
    phrases: list[tuple[str, str, int]] = [("", "", ROOT)]  # category, edge and parent, as they open
    kept: list[int] = []  # those that have leaves, as they close
    stack: list[tuple[int, int]] = []  # for each open phrase, its parent and the leaves before it
    current = ROOT
    for bracket, label, word, bare_word, closing in _PIECE.findall(text):
        if word:
            if label != TRACE:
                leaves.append((word, *split_label(label), current))
        elif bare_word:
            if not stack:
                raise InputError(f"{bare_word[:20]!r} stands outside the brackets")
            leaves.append((bare_word, "", "", current))
        elif bracket:
            stack.append((current, len(leaves)))
            if len(stack) > MAX_DEPTH:
                raise too_deep()
            if len(stack) > 1 or label not in ROOT_LABELS:
                phrases.append((*split_label(label), current))
                current = len(phrases) - 1
        if len(closing) > len(stack):
            raise InputError("there is a ')' too many")
        for _ in closing:
            parent, leaves_before = stack.pop()
            if current and len(leaves) > leaves_before:
                kept.append(current)
            current = parent
    if stack:
        raise InputError(f"{len(stack)} of the brackets are never closed")
    check_token_count(len(leaves))
    return _numbered(leaves, phrases, kept)


def _numbered(
    leaves: list[tuple[str, str, str, int]], phrases: list[tuple[str, str, int]], kept: list[int]
) -> tuple[Sequence[str], Sequence[str], Tree]:
    words, tags, leaf_edges, leaf_parents = zip(*leaves, strict=True)
    categories, edges, parents = zip(*map(phrases.__getitem__, kept), strict=True) if kept else ((), (), ())
    numbers = dict(zip(kept, count(len(leaves) + 1), strict=False)) | {ROOT: ROOT}
    tree = Tree(
        (-1, *map(numbers.__getitem__, leaf_parents + parents)), ("", *leaf_edges, *edges), categories
    )
    return words, tags, tree


def tokens_of(words: Sequence[str], tags: Sequence[str]) -> tuple[Token, ...]:
    forms = map(unescape, words) if "B-" in "".join(words) else words
    absent = repeat("")
    return tuple(map(tuple.__new__, repeat(Token), zip(forms, absent, tags, absent, absent, strict=False)))


def render_tree(sentence: Sentence, losses: Losses, prefixes: Sequence[str]) -> str:
    """One line. Each word is written after its prefix."""
    if any(unescape(escape(form)) != form for form in sentence.forms):
        losses.here(sentence, "a word with a space or an escape such as -LRB-", "changed")
    labels = list(node_labels(sentence, losses))
    pieces = []
    waiting: list[int | None] = [ROOT]
    while waiting:
        node = waiting.pop()
        if node is None:
            pieces.append(")")
        elif sentence.tree.is_token(node):
            pieces.append(f" ({labels[node]} {prefixes[node - 1]}{escape(sentence.token(node).form)})")
        else:
            pieces.append(f" ({labels[node]}")
            waiting += [None, *reversed(sentence.tree.children[node])]
    return "".join(pieces).lstrip() + "\n"


def node_labels(sentence: Sentence, losses: Losses) -> Iterator[str]:
    yield "ROOT"
    is_whole = True
    for node, edge in enumerate(sentence.tree.edges[1:], 1):
        category = sentence.category(node)
        # A token with this tag would be read as a trace.
        label = join_label(category.strip("-") if category == TRACE else category, edge)
        is_whole &= split_label(label) == (category, edge)
        yield label
    if not is_whole:
        losses.here(sentence, "a label that would be misread", "changed")
