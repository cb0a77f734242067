"""Many sub-trees as two integer arrays: the form in which they are searched and stored.

>>> she = Node("PRP", "nsubj", "she", kind=2, leftmost=0, token=1, role="A0")
>>> sings = Node("VBZ", "root", "sing", kind=1, leftmost=0, token=2, role="")
>>> vocabulary = Vocabulary().including([(she, sings)])
>>> forest = vocabulary.encode([(she, sings), (sings,)])
>>> forest.starts.tolist(), forest.nodes[:, LEMMA].tolist()
([0, 2, 3], [0, 1, 1])
>>> vocabulary.decode(forest, 1) == (sings,)
True
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise, repeat
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from srl.engine.subtrees import Node, Subtree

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


def offsets(sizes: Integers | Sequence[int]) -> Integers:
    """Where runs of these sizes start when laid end to end, and where the last ends."""
    return np.concatenate(([0], np.cumsum(sizes))).astype(np.int32)


def ranges(starts: Integers, sizes: Integers) -> Integers:
    """Several `arange`s, end to end."""
    bounds = offsets(sizes)
    return np.arange(bounds[-1], dtype=np.int32) + np.repeat(starts - bounds[:-1], sizes)


@dataclass(frozen=True)
class Vocabulary:
    """The names of each of the `NAMED_COLUMNS`. A name keeps its number when others are added."""

    names: Sequence[list[str]] = ([],) * len(NAMED_COLUMNS)
    _numbers: dict[int, dict[str, int]] = field(default_factory=dict, init=False, repr=False)

    def __post_init__(self) -> None:
        for column, names in zip(NAMED_COLUMNS, self.names, strict=True):
            self._numbers[column] = {name: number for number, name in enumerate(names)}

    @property
    def roles(self) -> list[str]:
        return self.names[NAMED_COLUMNS.index(ROLE)]

    def including(self, subtrees: Sequence[Subtree]) -> "Vocabulary":
        return Vocabulary(
            [
                list(dict.fromkeys(chain(known, map(itemgetter(column), chain.from_iterable(subtrees)))))
                for column, known in self._numbers.items()
            ]
        )

    def encode(self, subtrees: Sequence[Subtree]) -> Forest:
        """A name that is not in the vocabulary becomes `UNKNOWN`, which equals no name that is."""
        starts = offsets([len(subtree) for subtree in subtrees])
        nodes = np.empty((starts[-1], len(Node._fields)), np.int32)
        for column in range(len(Node._fields)):
            values = map(itemgetter(column), chain.from_iterable(subtrees))
            if column in self._numbers:
                values = map(self._numbers[column].get, values, repeat(UNKNOWN))
            nodes[:, column] = np.fromiter(values, np.int32, len(nodes))
        return Forest(nodes, starts)

    def decode(self, forest: Forest, number: int) -> Subtree:
        rows = forest.tree(number).tolist()
        for column, names in zip(NAMED_COLUMNS, self.names, strict=True):
            for row in rows:
                row[column] = names[row[column]]
        return tuple(map(Node._make, rows))
