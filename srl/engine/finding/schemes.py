"""Finding in trees of another scheme than the training corpus's, such as brackets after dependencies.

A share of the training sentences is learnt a second time *bare*: with only words, tags and the tree's shape.
A sentence whose relations training never had is then made bare too.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from treebank.heads import to_dependencies
from treebank.sentence import Sentence, Token
from treebank.tree import Tree

_BARE_EVERY = 5


def relations_of(sentences: Sequence[Sentence]) -> frozenset[str]:
    return frozenset(edge for sentence in sentences for edge in sentence.tree.edges[1:])


def with_bare_copies(sentences: Sequence[Sentence]) -> list[Sentence]:
    return [*sentences, *map(_bare, sentences[_BARE_EVERY - 1 :: _BARE_EVERY])]


def adapt(sentence: Sentence, known: Collection[str]) -> Sentence:
    """The sentence as dependencies, bare if most of its relations are not among the known."""
    sentence = to_dependencies(sentence)
    strange = sum(edge not in known for edge in sentence.tree.edges[1:])
    return _bare(sentence) if 2 * strange > len(sentence.tokens) else sentence


def _bare(sentence: Sentence) -> Sentence:
    tokens = tuple(Token(token.form, tag=token.category) for token in sentence.tokens)
    parents = sentence.tree.parents
    return replace(sentence, tokens=tokens, tree=Tree(parents, ("",) * len(parents)))
