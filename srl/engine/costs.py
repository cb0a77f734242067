"""The five edit costs of Franco-Penya (2010), section 6.

All are multiples of 0.05, so they are held as whole twentieths, and equal distances are exactly equal.

>>> from srl.engine.subtrees import Node
>>> plays = Node("VBZ", "root", "play", PREDICATE, leftmost=0, token=2, role="")
>>> sang = Node("VBD", "root", "sing", PREDICATE, leftmost=0, token=5, role="")
>>> tabulate("hamming").of_edit(plays, sang) / UNIT
0.75
>>> tabulate("complex").of_edit(plays, None) / UNIT
2.0
"""

from collections.abc import Callable
from functools import cache
from itertools import product
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from srl.engine.subtrees import KINDS, PREDICATE, Node

UNIT = 20


class Contrast(NamedTuple):
    """All that a cost knows of two nodes: their kinds, and which of their labels differ."""

    kind: int
    other_kind: int
    lemma: int
    tag: int
    relation: int

    @property
    def one_predicate(self) -> bool:
        return bool((self.kind ^ self.other_kind) & PREDICATE)

    @property
    def other_predicate(self) -> bool:
        """Whether only one is a predicate, or they are predicates with different lemmas."""
        return self.one_predicate or bool(self.kind & PREDICATE and self.lemma)


def _binary(differs: Contrast) -> float:
    return differs.tag or differs.relation


def _ternary(differs: Contrast) -> float:
    return 0.5 * (differs.tag + differs.relation)


def _hamming(differs: Contrast) -> float:
    return 0.25 * (differs.tag + differs.relation + differs.lemma + differs.other_predicate)


def _predicate(differs: Contrast) -> float:
    return 0.3 * (differs.tag + differs.relation) + differs.other_predicate


def _complex(differs: Contrast) -> float:
    labels = differs.tag + differs.relation + differs.lemma
    marking = differs.kind != differs.other_kind
    return 0.1 * (labels + comb(labels, 2)) + 0.4 * differs.other_predicate + 2 * marking


# The cost of matching two nodes, and of inserting or deleting a predicate or argument. Other nodes cost 1.
_DEFINITIONS: dict[str, tuple[Callable[[Contrast], float], int]] = {
    "binary": (_binary, 1),
    "ternary": (_ternary, 1),
    "hamming": (_hamming, 1),
    "predicate": (_predicate, 1),
    "complex": (_complex, 2),
}


class Costs(NamedTuple):
    """`match` is indexed by a `Contrast`; `gap`, the cost of inserting or deleting a node, by its kind.

    For the lower bounds, a match is split into two terms whose sum is never more:
    `by_labels[lemma, tag, relation]` and `by_kinds[kind, other_kind, lemma]`.
    """

    match: NDArray[np.integer[Any]]
    gap: NDArray[np.integer[Any]]
    by_labels: NDArray[np.integer[Any]]
    by_kinds: NDArray[np.integer[Any]]

    @classmethod
    def of(cls, match: NDArray[np.integer[Any]], gap: NDArray[np.integer[Any]]) -> "Costs":
        by_labels = match.min(axis=(0, 1))
        return cls(match, gap, by_labels, (match - by_labels).min(axis=(3, 4)))

    def of_edit(self, node: Node | None, other: Node | None) -> int:
        """The cost of matching two nodes, or of leaving one without a partner."""
        if node and other:
            labels = node.lemma != other.lemma, node.tag != other.tag, node.relation != other.relation
            return int(self.match[node.kind, other.kind, *map(int, labels)])
        return sum(int(self.gap[lone.kind]) for lone in (node, other) if lone)

    def reads_lemma(self) -> NDArray[np.bool_]:
        """For each kind of node, whether its lemma can change a cost."""
        return np.asarray((self.match[:, :, 0] != self.match[:, :, 1]).any(axis=(1, 2, 3)))


@cache
def tabulate(name: str) -> Costs:
    matching, marked_gap = _DEFINITIONS[name]
    shape = len(KINDS), len(KINDS), 2, 2, 2
    contrasts = map(Contrast._make, product(*map(range, shape)))
    match = np.array([round(UNIT * matching(contrast)) for contrast in contrasts], np.uint8).reshape(shape)
    gap = np.array([UNIT * (marked_gap if kind else 1) for kind in KINDS], np.uint8)
    return Costs.of(match, gap)
