"""The dependency trees of many sentences as columns of numbers, so that features need no loop over tokens.

Row 0 stands for no node. Each sentence then has a row for its virtual root and one for each token.

>>> from treebank.sentence import Token
>>> from treebank.tree import Tree
>>> clause = Sentence("s", (Token("birds"), Token("sing")), Tree((-1, 2, 0), ("", "nsubj", "root")))
>>> nodes = Nodes([clause, clause])
>>> nodes.roots.tolist(), nodes.parents.tolist()
([1, 4], [0, 0, 3, 1, 0, 6, 4])
>>> nodes.children(np.array([3, 4]))[1].tolist()
[2, 6]
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from srl.engine.network import Keys, combine, keys_of, scramble
from treebank.sentence import ROOT_CATEGORY, Sentence, Token

Numbers = NDArray[np.int64]
Flags = NDArray[np.bool_]

NO_NODE = 0
# So many of a node's children are seen one by one.
_SLOTS = 7
_ROOT = Token(ROOT_CATEGORY, tag=ROOT_CATEGORY)
_WORD_COLUMNS = ("form", "lemma", "tag", "upos", "morph", "ending", "last_letter", "capital")


def as_keys(numbers: Numbers | Flags) -> Keys:
    """Keys of flags or small numbers, none of them absent."""
    return (numbers.astype(np.int64) * 2 + 1).view(np.uint64)


def spread(starts: Numbers, sizes: Numbers) -> tuple[Numbers, Numbers]:
    """The numbers in all the ranges: which range each is from, and the number."""
    owners = np.repeat(np.arange(len(sizes)), sizes)
    return owners, np.arange(len(owners)) + (starts - sizes.cumsum() + sizes)[owners]


class Nodes:
    """`columns` holds what features can ask of a node. A bag, such as its children, has several columns."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.tokens = [Token("")]
        edges, parents = [""], [-1]
        for sentence in sentences:
            self.tokens += (_ROOT, *sentence.tokens)
            edges += sentence.tree.edges
            parents += sentence.tree.parents
        sizes = np.array([1, *(len(sentence.tokens) + 1 for sentence in sentences)])
        starts, heads = sizes.cumsum() - sizes, np.array(parents)
        self.roots: Numbers = starts[1:]
        self.parents: Numbers = np.where(heads < 0, NO_NODE, heads + starts.repeat(sizes))
        self.words: Numbers = np.flatnonzero(self.parents)
        self.edges = edges
        self.columns = _word_columns(self.tokens)
        self.relations = self.columns["relation"] = keys_of(edge or "-" for edge in edges)
        self._children = self.words[np.argsort(self.parents[self.words], kind="stable")]
        self._counts = np.bincount(self.parents[self.words], minlength=len(parents))
        self._starts = self._counts.cumsum() - self._counts
        self._branches = np.sort(self._branch(self.parents, self.relations))
        self._describe_families()

    def __len__(self) -> int:
        return len(self.parents)

    def children(self, nodes: Numbers) -> tuple[Numbers, Numbers]:
        """The children of all the nodes in token order: where in `nodes` its parent is, and the child."""
        owners, places = spread(self._starts[nodes], self._counts[nodes])
        return owners, self._children[places]

    def surroundings(self, tokens: Numbers) -> dict[str, Numbers]:
        """The tokens as `p`, with their heads and neighbours. Past either end of a sentence is a root."""
        after = np.where(self.parents[(tokens + 1) % len(self)] == NO_NODE, self.roots[:1], tokens + 1)
        return {"p": tokens, "head": self.parents[tokens], "before": tokens - 1, "after": after}

    def mark(self, predicates: Numbers) -> None:
        """Show features the predicates. A light verb, as in "make a choice", has one as its child."""
        is_predicate = np.zeros(len(self), np.bool_)
        is_predicate[predicates] = True
        self.columns["evokes"] = as_keys(is_predicate)
        events = combine(self.relations, self.columns["upos"]) * is_predicate
        self.columns["events"] = events[self._slots]

    def count_children(self, nodes: Numbers, relations: Keys) -> Numbers:
        """How many children each node has by its one of the relations."""
        branches = self._branch(nodes, relations)
        return self._branches.searchsorted(branches, "right") - self._branches.searchsorted(branches)

    @staticmethod
    def _branch(nodes: Numbers, relations: Keys) -> Numbers:
        return np.asarray(nodes << 32 | (relations >> np.uint64(32)).astype(np.int64))

    def _describe_families(self) -> None:
        """Function words show as children: a preposition or an auxiliary, a relative pronoun, a particle."""
        columns, children = self.columns, self._children
        parents = self.parents[children]
        ranks = np.arange(len(children)) - self._starts[parents]
        slots = self._slots = np.zeros((len(self), _SLOTS), np.int64)
        slots[parents[ranks < _SLOTS], ranks[ranks < _SLOTS]] = children[ranks < _SLOTS]
        edges = columns["edge"] = combine(self.relations, as_keys(np.arange(len(self)) < self.parents))
        words = combine(self.relations, columns["lemma"])
        columns["edges"] = edges[slots] * (slots != NO_NODE)
        columns["children"] = words[slots] * (slots != NO_NODE)
        columns["child_tags"] = combine(self.relations, columns["upos"])[slots] * (slots != NO_NODE)
        columns["markers"] = columns["children"][:, :3]
        columns["first"] = words[slots[:, 0]]
        columns["grandchildren"] = combine(self.relations, columns["first"])[slots] * (slots != NO_NODE)
        columns["first_tag"] = combine(edges, columns["tag"])[slots[:, 0]]
        columns["family"] = np.ones(len(self), np.uint64)
        np.add.at(columns["family"], parents, scramble(edges[children]))


def _word_columns(tokens: list[Token]) -> dict[str, Keys]:
    distinct: dict[Token, int] = {}
    numbers = np.array([distinct.setdefault(token, len(distinct)) for token in tokens])
    keys = keys_of(text or "_" for token in distinct for text in _spellings(token))
    columns = keys.reshape(len(distinct), -1).T
    return {name: column[numbers] for name, column in zip(_WORD_COLUMNS, columns, strict=True)}


def _spellings(token: Token) -> tuple[str, ...]:
    form, lemma, tag = token.form.lower(), token.lemma_or_form, token.category
    capital = "A" * token.form[:1].isupper()
    return form, lemma, tag, token.upos or tag, token.morph, lemma[-3:], lemma[-1:], capital
