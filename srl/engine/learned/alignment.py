"""The cheapest edit of one sub-tree into another that matches a chosen argument of each.

Those two keep their `ARGUMENT` flag and all others lose it. A node may then match only its own kind, and the
pinned ones cannot be deleted. Matching the pinned ones costs the distance of their vectors, besides labels.
"""

from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from srl.engine import kernels
from srl.engine.calibration import Reals
from srl.engine.costs import Costs
from srl.engine.forest import KIND, LEMMA, RELATION, TAG, Forest, Integers
from srl.engine.layout import NONE, Tables
from srl.engine.subtrees import ARGUMENT, KINDS, PREDICATE, Node

# Costs are held as whole thousandths, so that they add up exactly.
UNIT = 1000
_FORBIDDEN = 10**8

# The weights: of a lemma, a tag and a relation that differ, for plain nodes, predicates and the pinned
# arguments in turn; of a node without a partner; and of the squared distance of the pinned ones' vectors.
_LABELS = [LEMMA, TAG, RELATION]
GAP, CONTEXT = 9, 10
# A predicate without a partner pays these too, so that predicates are matched wherever the trees allow it.
_OF_PREDICATES = slice(3, 6)
PRIOR = np.array([0.05, 0.05, 0.05, 0.5, 0.1, 0.1, 0.5, 0.1, 0.3, 0.1, 3])


class Pinned(NamedTuple):
    """Sub-trees, each with only one node flagged as an argument."""

    forest: Forest

    @classmethod
    def at(cls, forest: Forest, trees: Integers, rows: Integers) -> "Pinned":
        """Copies of the trees, pinned at the nodes in these rows of the forest."""
        copies = forest.select(trees)
        copies.nodes[:, KIND] &= PREDICATE
        copies.nodes[copies.starts[:-1] + rows - forest.starts[trees], KIND] |= ARGUMENT
        return cls(copies)


class Weights:
    def __init__(self, values: Reals) -> None:
        self.values = values

    @cached_property
    def costs(self) -> Costs:
        whole = np.rint(self.values * UNIT).astype(np.int32)
        match = np.full((len(KINDS), len(KINDS), 2, 2, 2), _FORBIDDEN, np.int32)
        differences = np.array(list(product((0, 1), repeat=len(_LABELS))))
        for kind, other in product(KINDS, KINDS):
            if (group := min(kind, ARGUMENT)) == min(other, ARGUMENT):
                match[kind, other].flat = differences @ whole[:GAP].reshape(-1, len(_LABELS))[group]
        gap = np.full(len(KINDS), _FORBIDDEN, np.int32)
        gap[:ARGUMENT] = whole[GAP]
        gap[PREDICATE] += whole[_OF_PREDICATES].sum()
        return Costs.of(match, gap)

    def align(self, queries: Pinned, samples: Pinned) -> tuple[Integers, Integers]:
        """The cost of each pair, less that of its vectors, and for each query node its partner's place."""
        sizes = queries.forest.sizes
        distances, partners = np.empty(len(sizes), np.int32), np.empty(sizes.sum(), np.int32)
        tables = Tables.fitting(sizes.max(initial=0), samples.forest.sizes.max(initial=0))
        kernels.align_pairs(queries.forest, samples.forest, self.costs, tables, distances, partners)
        return distances, partners

    def of_context(self, squares: Reals) -> Integers:
        return np.asarray(np.rint(squares * self.values[CONTEXT] * UNIT), np.int32)

    def of_edit(self, node: Node | None, other: Node | None, pinned: bool) -> int:
        flag = ARGUMENT * pinned
        pair = (one and one._replace(kind=one.kind & PREDICATE | flag) for one in (node, other))
        return self.costs.of_edit(*pair)


def count_edits(queries: Pinned, samples: Pinned, partners: Integers) -> Reals:
    """For each aligned pair, how often each weight before `CONTEXT` was paid."""
    own, others = queries.forest, samples.forest
    matched = np.flatnonzero(partners != NONE)
    pairs = np.repeat(np.arange(len(own.sizes)), own.sizes)[matched]
    nodes = own.nodes[matched]
    differs = nodes[:, _LABELS] != others.nodes[others.starts[pairs] + partners[matched]][:, _LABELS]
    weights = np.minimum(nodes[:, KIND], ARGUMENT)[:, None] * len(_LABELS) + np.arange(len(_LABELS))
    paid = np.bincount((pairs[:, None] * CONTEXT + weights)[differs], minlength=len(own.sizes) * CONTEXT)
    counts = paid.reshape(-1, CONTEXT).astype(np.float64)
    counts[:, GAP] = own.sizes + others.sizes - 2 * np.bincount(pairs, minlength=len(counts))
    predicates = sum(np.add.reduceat(f.nodes[:, KIND] == PREDICATE, f.starts[:-1]) for f in (own, others))
    together = np.bincount(pairs[nodes[:, KIND] == PREDICATE], minlength=len(counts))
    counts[:, _OF_PREDICATES] += (predicates - 2 * together)[:, None]
    return counts
