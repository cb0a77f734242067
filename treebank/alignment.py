"""Carrying a tree over to other tokens that spell the same text.

A parser may escape a bracket, or cut a word where the corpus does not. The corpus's tokens always win.
The tree follows where there is just one way for it to, and is refused where there would be a guess.

>>> from treebank.formats import open_file
>>> [parsed] = open_file(b"(S (NP (`` ``) (NNP Mr) (. .)) (VP (VBD left.)))", "new.mrg").read()
>>> [token.form + "/" + token.tag for token in carry_over(parsed, ["“", "Mr.", "left", "."]).tokens]
['“/``', 'Mr./NNP', 'left/VBD', './']
>>> carry_over(parsed, ["“", "Mr", ".", "le", "ft."])
Traceback (most recent call last):
treebank.errors.InputError: new.mrg:1: 'left.' is 'le' + 'ft.' in the corpus, and no one part is the word
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple
from unicodedata import category, normalize

from treebank.errors import InputError
from treebank.formats.bracket_labels import unescape
from treebank.heads import to_dependencies
from treebank.sentence import Sentence, Token
from treebank.tree import ROOT, SecondaryEdge, Tree

# Penn's `` and '' are two single quotes, so every double quote becomes that.
_PLAIN = str.maketrans(dict.fromkeys("`‘’‚‛‹›", "'") | dict.fromkeys('"“”„‟«»', "''") | {" ": None})


class _Stretch(NamedTuple):
    """The shortest runs of the tree's tokens (`old`) and of the corpus's (`new`) that spell the same."""

    old: range
    new: range


class _Anchor(NamedTuple):
    """The token of a stretch whose place in the tree is kept, and the one that takes that place."""

    old: int
    new: int


def characters(forms: Sequence[str]) -> str:
    """The text without token boundaries, escapes, styles of quote, or Unicode's variants of a character."""
    return "".join(map(_plain, forms))


def carry_over(parsed: Sentence, forms: Sequence[str]) -> Sentence:
    """The sentence with exactly these forms. An `InputError` says why its tree cannot be had for them."""
    if parsed.forms == tuple(forms):
        return parsed
    if characters(parsed.forms) != characters(forms):
        raise _refusal(parsed, "its characters are not those of the corpus's sentence")
    stretches = list(_stretches(parsed.forms, forms))
    # The source goes: it has the other forms, and an export would write it.
    if len(stretches) == len(forms) == len(parsed.tokens):
        tokens = (token._replace(form=form) for token, form in zip(parsed.tokens, forms, strict=True))
        return replace(parsed, tokens=tuple(tokens), source=None)
    dependencies = to_dependencies(parsed).tree
    anchors = {stretch: _anchor(parsed, dependencies, forms, stretch) for stretch in stretches}
    tokens = (token for each in anchors.items() for token in _tokens(parsed, forms, *each))
    return replace(parsed, tokens=tuple(tokens), tree=_tree(parsed.tree, anchors), frames=None, source=None)


def _plain(form: str) -> str:
    if form.isascii() and form.isalnum():
        return form
    unescaped = unescape(form).replace("\\/", "/").replace("\\*", "*")
    return normalize("NFKD", unescaped).translate(_PLAIN) or form


def _stretches(old: Sequence[str], new: Sequence[str]) -> Iterator[_Stretch]:
    """They lie between the places where both sides begin a token."""
    old_starts, new_starts = (
        {
            offset: number
            for number, offset in enumerate(accumulate(map(len, map(_plain, side)), initial=0), 1)
        }
        for side in (old, new)
    )
    for start, end in pairwise(sorted(old_starts.keys() & new_starts.keys())):
        yield _Stretch(range(old_starts[start], old_starts[end]), range(new_starts[start], new_starts[end]))


def _anchor(parsed: Sentence, dependencies: Tree, forms: Sequence[str], stretch: _Stretch) -> _Anchor:
    old, new = stretch
    if len(old) == len(new) == 1:
        return _Anchor(old[0], new[0])
    if len(new) == 1:
        if head := _head(parsed, dependencies, old):
            return _Anchor(head, new[0])
        doubt = "its parts have different places in the tree"
    elif len(old) == 1:
        if len(words := [number for number in new if not _is_punctuation(forms[number - 1])]) == 1:
            return _Anchor(old[0], words[0])
        doubt = "no one part is the word"
    else:
        doubt = "the cuts overlap"
    here = " + ".join(repr(parsed.token(number).form) for number in old)
    there = " + ".join(repr(forms[number - 1]) for number in new)
    raise _refusal(parsed, f"{here} is {there} in the corpus, and {doubt}")


def _head(parsed: Sentence, dependencies: Tree, parts: range) -> int | None:
    """The part that joins the others to the rest of the tree. Punctuation with no dependents has no say."""
    parents, children = dependencies.parents, dependencies.children
    weighty = [part for part in parts if children[part] or not _is_punctuation(parsed.token(part).form)]
    tops = [part for part in weighty or parts if parents[part] not in parts]
    if len({(parents[top], dependencies.edges[top], parsed.category(top)) for top in tops}) != 1:
        return None
    head = tops[-1]
    # A word can take on another's dependents, but it cannot be the head of two separate phrases.
    strays = (child for part in parts if part != head for child in children[part] if child not in parts)
    return head if parsed.tree.is_dependency or not any(strays) else None


def _is_punctuation(form: str) -> bool:
    return all(category(character).startswith("P") for character in _plain(form))


def _tokens(parsed: Sentence, forms: Sequence[str], stretch: _Stretch, anchor: _Anchor) -> Iterator[Token]:
    kept = parsed.token(anchor.old)
    lemma = kept.lemma and "".join(
        kept.lemma if part == anchor.old else parsed.token(part).form for part in stretch.old
    )
    for number in stretch.new:
        form = forms[number - 1]
        if number == anchor.new:
            # The lemma of a token that was cut may hold the punctuation too.
            yield kept._replace(form=form, lemma=lemma if len(stretch.new) == 1 else "")
        else:
            yield Token(form, upos=kept.upos and "PUNCT")


def _tree(tree: Tree, anchors: dict[_Stretch, _Anchor]) -> Tree:
    """Punctuation that was cut off hangs from its word, or beside it in a phrase, with no label."""
    count = sum(len(stretch.new) for stretch in anchors)
    above = {node for anchor in anchors.values() for node in tree.path_to_root(anchor.old)}
    phrases = sorted(node for node in above if node > tree.token_count)
    renumbered = {ROOT: ROOT} | {old: new for new, old in enumerate(phrases, count + 1)}
    renumbered |= {old: anchor.new for stretch, anchor in anchors.items() for old in stretch.old}

    def link(node: int) -> tuple[int, str]:
        return renumbered[tree.parents[node]], tree.edges[node]

    links = [(-1, "")]
    for stretch, anchor in anchors.items():
        beside = (anchor.new if tree.is_dependency else link(anchor.old)[0], "")
        links += [link(anchor.old) if number == anchor.new else beside for number in stretch.new]
    parents, edges = zip(*links, *map(link, phrases), strict=True)
    secondary = dict.fromkeys(
        SecondaryEdge(renumbered[parent], renumbered[child], label)
        for parent, child, label in tree.secondary
        if parent in renumbered and child in renumbered and renumbered[parent] != renumbered[child]
    )
    categories = tuple(tree.phrases[node - tree.token_count - 1] for node in phrases)
    return Tree(parents, edges, categories, tuple(secondary))


def _refusal(parsed: Sentence, cause: str) -> InputError:
    return InputError(cause, file=parsed.file, line=parsed.line)
