"""The samples' arguments that are worth aligning with a query's: those with the nearest vectors."""

import numpy as np
from scipy.spatial import KDTree

from srl.engine.forest import Integers
from srl.engine.network import Floats

# No two vectors are this far apart.
_APART = 10
# The search may return a vector that is farther, by this factor less one, than one that it skips.
_SLACK = 1.0


class Candidates:
    """Searches twice: among all, and with one more coordinate that sets other predicates' arguments apart."""

    def __init__(self, vectors: Floats, lemmas: Integers) -> None:
        self._trees = [
            KDTree(points, leafsize=32, balanced_tree=False, compact_nodes=False)
            for points in (vectors, np.column_stack((vectors, lemmas * _APART)))
        ]

    def near(self, vectors: Floats, lemmas: Integers, count: int) -> Integers:
        """`count` from each search for each vector, in file order. Some are there twice."""
        ranks = np.arange(1, min(count, self._trees[0].n) + 1)
        # An unknown lemma, too, has a coordinate, which leads the second search to some other predicate.
        queries = vectors, np.column_stack((vectors, lemmas * _APART))
        found = [tree.query(own, ranks, _SLACK)[1] for tree, own in zip(self._trees, queries, strict=True)]
        return np.sort(np.hstack(found).astype(np.int32), axis=1)
