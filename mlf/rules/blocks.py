"""Many trees packed into columns, so that a query can test all their nodes at once.

The nodes of all sentences are numbered through, each sentence's as in its `Tree`. One more node, `unsaid`,
closes the block, and stands wherever there is no parent, head or neighbour.

>>> from treebank.sentence import unparsed
>>> block = Block(pack([unparsed("1", ["Dogs", "bark"]), unparsed("2", ["Stop"])]).__getitem__)
>>> block.roots.tolist(), block.parent.tolist()
([0, 3], [5, 0, 0, 5, 3, 5])

Packed columns are stored, heads included. A change to them or to the head tables needs a migration that
deletes the stored ones.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain, count
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from mlf.rules.relations import Geometry
from treebank.sentence import ROOT_CATEGORY, Sentence

Nodes = NDArray[np.intp]
Mask = NDArray[np.bool_]
Value = TypeVar("Value")


class Column(NamedTuple):
    """Numbers, which in a column of text are places in `labels`."""

    numbers: NDArray[Any]
    labels: Sequence[str] = ()


def pack(sentences: Sequence[Sentence]) -> dict[str, Column]:
    trees = [sentence.tree for sentence in sentences]
    places, tokens = _distinct(chain.from_iterable(sentence.tokens for sentence in sentences))
    phrased = [Geometry(sentence) for sentence in sentences if not sentence.tree.is_dependency]
    secondary = [(place, *edge) for place, tree in enumerate(trees) for edge in tree.secondary]
    return {
        "tokens": _numbers(len(sentence.tokens) for sentence in sentences),
        "phrases": _numbers(len(tree.phrases) for tree in trees),
        "parents": _numbers(chain.from_iterable(tree.parents[1:] for tree in trees)),
        "begins": _numbers(_of_phrases(phrased, lambda each: each.tree.positions)),
        "heads": _numbers(_of_phrases(phrased, lambda each: each.heads)),
        "projections": _numbers(chain.from_iterable(each.projections[1:] for each in phrased)),
        "secondary": _numbers(chain.from_iterable(edge[:3] for edge in secondary)),
        "secondary fun": _labels([edge[3] for edge in secondary]),
        "fun": _labels(chain.from_iterable(tree.edges for tree in trees)),
        "phrase cat": _labels(chain.from_iterable(tree.phrases for tree in trees)),
        "cat": _labels([token.category for token in tokens], places),
        "word": _labels([token.form for token in tokens], places),
        "lemma": _labels([token.lemma_or_form for token in tokens], places),
        "upos": _labels([token.upos for token in tokens], places),
        "morph": _labels([token.morph for token in tokens], places),
    }


def _of_phrases(phrased: Iterable[Geometry], column: Callable[[Geometry], Sequence[int]]) -> Iterable[int]:
    return chain.from_iterable(column(each)[each.tree.token_count + 1 :] for each in phrased)


def _numbers(numbers: Iterable[int]) -> Column:
    array = np.fromiter(numbers, np.uint32)
    return Column(array.astype(np.min_scalar_type(array.max(initial=0))))


def _distinct(values: Iterable[Value]) -> tuple[NDArray[Any], list[Value]]:
    """The place of each value among the distinct ones, and those."""
    places: defaultdict[Value, int] = defaultdict(count().__next__)
    return _numbers(map(places.__getitem__, values)).numbers, list(places)


def _labels(values: Iterable[str], order: NDArray[Any] | None = None) -> Column:
    places, labels = _distinct(values)
    return Column(places if order is None else places.take(order), labels)


class Block:
    """What `Geometry` knows of one sentence, as arrays by node. It asks only for the columns it needs."""

    def __init__(self, column: Callable[[str], Column]) -> None:
        self.column = column
        self.token_counts = column("tokens").numbers.astype(np.intp)
        self._sizes = 1 + self.token_counts + column("phrases").numbers
        self.roots: Nodes = np.cumsum(self._sizes) - self._sizes
        self.unsaid = int(self._sizes.sum())

    def mask(self, nodes: Nodes) -> Mask:
        mask = np.zeros(self.unsaid + 1, bool)
        mask[nodes] = True
        mask[self.unsaid] = False
        return mask

    def _table(self, nodes: Nodes, values: Nodes) -> Nodes:
        table = np.full(self.unsaid + 1, self.unsaid)
        table[nodes] = values
        return table

    def _for_nodes(self, by_sentence: NDArray[Any], for_unsaid: int) -> NDArray[Any]:
        return np.repeat(np.append(by_sentence, for_unsaid), np.append(self._sizes, 1))

    @cached_property
    def nodes(self) -> Nodes:
        return np.arange(self.unsaid + 1)

    @cached_property
    def root(self) -> Nodes:
        return self._for_nodes(self.roots, self.unsaid)

    @cached_property
    def number(self) -> Nodes:
        """Within the sentence."""
        return self.nodes - self.root

    @cached_property
    def is_token(self) -> Mask:
        return (self.number > 0) & (self.number <= self._for_nodes(self.token_counts, 0))

    @cached_property
    def tokens(self) -> Nodes:
        return np.flatnonzero(self.is_token)

    @cached_property
    def phrases(self) -> Nodes:
        return np.flatnonzero((self.number > 0) & ~self.is_token)

    @cached_property
    def _below_roots(self) -> Nodes:
        return np.flatnonzero(self.number > 0)

    def _stored_nodes(self, name: str, owners: Nodes) -> Nodes:
        nodes: Nodes = self.root[owners] + self.column(name).numbers
        return nodes

    @cached_property
    def parent(self) -> Nodes:
        return self._table(self._below_roots, self._stored_nodes("parents", self._below_roots))

    @cached_property
    def head(self) -> Nodes:
        head = self._table(self.tokens, self.tokens)
        head[self.phrases] = self._stored_nodes("heads", self.phrases)
        return head

    @cached_property
    def projection(self) -> Nodes:
        projection = self._table(self.tokens, self.tokens)
        phrased = np.flatnonzero(self.is_token & (self._for_nodes(self.column("phrases").numbers, 0) > 0))
        projection[phrased] = self._stored_nodes("projections", phrased)
        return projection

    @cached_property
    def governor(self) -> Nodes:
        return self.head[self.parent[self.projection]]

    @cached_property
    def begin(self) -> Nodes:
        """The first token of each node."""
        begin = self.nodes.copy()
        begin[self.roots] += 1
        begin[self.phrases] = self._stored_nodes("begins", self.phrases)
        return begin

    @cached_property
    def end(self) -> Nodes:
        end = np.where(self.is_token, self.nodes, 0)
        end[self.roots] = self.roots + self.token_counts
        is_phrase, tokens, above = self.mask(self.phrases), self.tokens, self.parent[self.tokens]
        while (inside := is_phrase[above]).any():
            tokens, above = tokens[inside], above[inside]
            np.maximum.at(end, above, tokens)
            above = self.parent[above]
        return end

    @cached_property
    def siblings(self) -> tuple[Nodes, Nodes]:
        """For each node the next child of its parent to the left, and to the right."""
        return self._beside(self._below_roots, self.parent)

    @cached_property
    def fellow_dependents(self) -> tuple[Nodes, Nodes]:
        """For each token the next dependent of its governor to the left, and to the right."""
        return self._beside(np.flatnonzero(self.governor != self.unsaid), self.governor)

    def _beside(self, nodes: Nodes, family: Nodes) -> tuple[Nodes, Nodes]:
        ordered = nodes[np.argsort(family[nodes] * self.unsaid + self.begin[nodes], kind="stable")]
        together = family[ordered[:-1]] == family[ordered[1:]]
        left, right = ordered[:-1][together], ordered[1:][together]
        return self._table(right, left), self._table(left, right)

    def secondary_edges(self, accepts: Callable[[str], bool]) -> tuple[Nodes, Nodes]:
        """The parents and children of those with an accepted label."""
        edges = self.column("secondary").numbers.reshape(-1, 3)[self.labelled("secondary fun", accepts)]
        roots = self.roots[edges[:, 0]]
        return roots + edges[:, 1], roots + edges[:, 2]

    def labelled(self, name: str, accepts: Callable[[str], bool]) -> Mask:
        """For each place in a column of text, whether its label is accepted."""
        numbers, labels = self.column(name)
        return np.fromiter(map(accepts, labels), bool, len(labels)).take(numbers)

    def having(self, name: str, accepts: Callable[[str], bool]) -> Mask:
        """The nodes that have an accepted label in a column of text."""
        having = np.zeros(self.unsaid + 1, bool)
        having[slice(-1) if name == "fun" else self.tokens] = self.labelled(name, accepts)
        if name == "cat":
            having[self.phrases] = self.labelled("phrase cat", accepts)
            having[self.roots] = accepts(ROOT_CATEGORY)
        return having
