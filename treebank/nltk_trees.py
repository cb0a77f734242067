"""Sentences to and from `nltk.Tree`, with labels as in Penn brackets.

>>> from nltk import Tree
>>> sentence = from_nltk(Tree.fromstring("(S (NP-SBJ (PRP We)) (VP (VBD left)))"))
>>> sentence.forms, sentence.tree.phrases
(('We', 'left'), ('NP', 'VP', 'S'))
>>> print(to_nltk(sentence, report=print))
(ROOT (S (NP-SBJ (PRP We)) (VP (VBD left))))
"""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from treebank.errors import InputError, Problem
from treebank.formats.bracket_labels import NO_LABEL, escape
from treebank.formats.bracket_trees import node_labels, parse_tree, tokens_of
from treebank.formats.losses import Losses
from treebank.formats.reshaping import with_phrases, without_crossing
from treebank.formats.validation import too_deep
from treebank.limits import MAX_DEPTH
from treebank.sentence import Sentence
from treebank.tree import ROOT

if TYPE_CHECKING:
    import nltk


def to_nltk(sentence: Sentence, report: Callable[[Problem], None]) -> "nltk.Tree":
    """The leaves are the sentence's words, unchanged and in order. What the tree cannot hold is reported."""
    import nltk  # It takes most of a second.

    losses = Losses("nltk.Tree", report)
    losses.check(sentence, frozenset())
    sentence = without_crossing(with_phrases(sentence, losses), losses)
    nodes = [nltk.Tree(label, []) for label in node_labels(sentence, losses)]
    for node, children in enumerate(sentence.tree.children):
        is_token = sentence.tree.is_token(node)
        nodes[node].extend([sentence.token(node).form] if is_token else [nodes[child] for child in children])
    losses.sum_up()
    return nodes[ROOT]


def from_nltk(tree: "nltk.Tree", position: int = 1) -> Sentence:
    """Read as Penn brackets are, so traces are no tokens. A leaf is a word, or a chunker's word and tag."""
    words: list[str] = []
    numbers, tags, parsed = parse_tree(" ".join(_brackets(tree, words, depth=1)))
    tokens = tokens_of([words[int(number)] for number in numbers], tags)
    return Sentence(str(position), tokens, parsed, position=position)


def _brackets(node: object, words: list[str], depth: int) -> Iterator[str]:
    """Each word is put aside and its number written, since it may hold spaces and brackets."""
    match node:
        case str(word) if word:
            yield str(len(words))
            words.append(word)
        case list() if hasattr(node, "label"):
            if depth > MAX_DEPTH + 1:
                raise too_deep()
            is_outer = depth == 1 and not any(isinstance(child, str) for child in node)
            yield "(" + (escape(str(node.label())) or ("" if is_outer else NO_LABEL))
            for child in node:
                yield from _brackets(child, words, depth + 1)
            yield ")"
        case (str(word), str(tag)):
            yield from (f"({escape(tag) or NO_LABEL}", *_brackets(word, words, depth), ")")
        case _:
            raise InputError(f"the leaf {node!r:.40} is not a word")
