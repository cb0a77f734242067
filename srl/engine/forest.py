"""Many sub-trees as two integer arrays: the form in which they are searched and stored.

>>> she = Node("PRP", "nsubj", "she", kind=2, leftmost=0, token=1, role="A0")
>>> sings = Node("VBZ", "root", "sing", kind=1, leftmost=0, token=2, role="")
>>> vocabulary, forest = Vocabulary().grow([(she, sings), (sings,)])
>>> forest.starts.tolist(), forest.nodes[:, LEMMA].tolist()
([0, 2, 3], [0, 1, 1])
>>> vocabulary.decode(forest, 1) == (sings,)
True
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise, repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from srl.engine.subtrees import ARGUMENT, Node, Subtree

Integers = NDArray[np.int32]

# The columns of `Forest.nodes` are the fields of `Node`. Those before TOKEN decide a distance.
TAG, RELATION, LEMMA, KIND, LEFTMOST, TOKEN, ROLE = range(len(Node._fields))
NAMED_COLUMNS = TAG, RELATION, LEMMA, ROLE
UNKNOWN = -1


class Forest(NamedTuple):
    """Tree `t` is the rows `starts[t]` to `starts[t + 1]` of `nodes`."""

    nodes: Integers
    starts: Integers

    @property
    def sizes(self) -> Integers:
        return np.diff(self.starts)

    @property
    def arguments(self) -> Integers:
        """Where the arguments are. Whatever is listed by argument is in this order."""
        return np.flatnonzero(self.nodes[:, KIND] & ARGUMENT).astype(np.int32)

    @property
    def argument_counts(self) -> Integers:
        return np.diff(np.searchsorted(self.arguments, self.starts)).astype(np.int32)

    @property
    def argument_owners(self) -> Integers:
        """The tree of each argument."""
        return np.arange(len(self.sizes), dtype=np.int32).repeat(self.argument_counts)

    def tree(self, number: int) -> Integers:
        return self.nodes[self.starts[number] : self.starts[number + 1]]

    def rows(self, trees: Integers) -> Integers:
        """Where the nodes of these trees are."""
        return ranges(self.starts[trees], self.sizes[trees])

    def select(self, trees: Integers) -> "Forest":
        return Forest(self.nodes[self.rows(trees)], offsets(self.sizes[trees]))

    def merge_identical(self) -> tuple["Forest", Integers]:
        """The distinct trees in order of first occurrence, and for each tree its number among them."""
        labels = self.nodes[:, :TOKEN].tobytes()
        limits = pairwise((self.starts.astype(np.int64) * TOKEN * self.nodes.itemsize).tolist())
        seen: dict[bytes, int] = {}
        numbers = np.array([seen.setdefault(labels[start:end], len(seen)) for start, end in limits], np.int32)
        return self.select(np.unique(numbers, return_index=True)[1].astype(np.int32)), numbers


def offsets(sizes: Integers) -> Integers:
    """Where runs of these sizes start when laid end to end, and where the last ends."""
    return np.concatenate(([0], np.cumsum(sizes))).astype(np.int32)


def ranges(starts: Integers, sizes: Integers) -> Integers:
    """Several `arange`s, end to end."""
    bounds = offsets(sizes)
    return np.arange(bounds[-1], dtype=np.int32) + np.repeat(starts - bounds[:-1], sizes)


class Vocabulary:
    """The names of each of the `NAMED_COLUMNS`. A name keeps its number when others are added."""

    def __init__(self, names: Sequence[Iterable[str]] = ((),) * len(NAMED_COLUMNS)) -> None:
        self.names = [list(dict.fromkeys(column)) for column in names]
        self.roles = self.names[NAMED_COLUMNS.index(ROLE)]
        self._numbers = [{name: number for number, name in enumerate(column)} for column in self.names]

    def encode(self, subtrees: Iterable[Subtree]) -> Forest:
        """A name that is not in the vocabulary becomes `UNKNOWN`, which equals no name that is."""
        return self._encode(*_columns(subtrees))

    def grow(self, subtrees: Iterable[Subtree]) -> tuple["Vocabulary", Forest]:
        """A vocabulary with the sub-trees' names added, and the sub-trees encoded by it."""
        columns, starts = _columns(subtrees)
        grown = Vocabulary([known + columns[c] for c, known in zip(NAMED_COLUMNS, self.names, strict=True)])
        return grown, grown._encode(columns, starts)

    def decode(self, forest: Forest, number: int) -> Subtree:
        rows = forest.tree(number).tolist()
        for column, names in zip(NAMED_COLUMNS, self.names, strict=True):
            for row in rows:
                row[column] = names[row[column]]
        return tuple(map(Node._make, rows))

    def _encode(self, columns: list[list[Any]], starts: Integers) -> Forest:
        for column, numbers in zip(NAMED_COLUMNS, self._numbers, strict=True):
            columns[column] = list(map(numbers.get, columns[column], repeat(UNKNOWN)))
        return Forest(np.array(columns, np.int32).T.copy(), starts)


def _columns(subtrees: Iterable[Subtree]) -> tuple[list[list[Any]], Integers]:
    """Lets go of each sub-tree at once: a corpus of them as objects keeps the garbage collector busy."""
    values: list[Any] = []
    starts = [0]
    for subtree in subtrees:
        for node in subtree:
            values += node
        starts.append(starts[-1] + len(subtree))
    width = len(Node._fields)
    return [values[column::width] for column in range(width)], np.array(starts, np.int32)
