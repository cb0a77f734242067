"""Exact search among the samples, on every core. `kernels` explains how it avoids most of them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from srl.engine import kernels
from srl.engine.costs import Costs
from srl.engine.forest import KIND, LEMMA, ROLE, Forest, Integers, offsets, ranges
from srl.engine.layout import NONE, Frontier, Tables, build_index
from srl.engine.settings import Progress
from srl.engine.subtrees import ARGUMENT
from srl.engine.threads import side_by_side

Result = TypeVar("Result")

QUERIES_PER_TASK = 256


class Nearest(NamedTuple):
    """`samples` and `distances` are indexed by query and rank, `partners` by a query's node and rank."""

    samples: Integers
    distances: Integers
    partners: Integers


class Search:
    """Results do not depend on the number of threads, and several threads may search at once."""

    def __init__(self, samples: Forest, costs: Costs, threads: int | None = None) -> None:
        self.costs = costs
        self.threads = threads
        self.index = build_index(self._as_compared(samples))
        self.role_count = int(samples.nodes[:, ROLE].max()) + 1

    def nearest(self, queries: Forest, k: int, progress: Progress | None = None) -> Nearest:
        """The `k` nearest samples of each query, or all if there are fewer. Ties are in file order."""
        k = min(k, len(self.index.members))

        def find(part: Forest, frontier: Frontier, tables: Tables) -> Nearest:
            found = np.full((len(part.sizes), k, 2), NONE, np.int32)
            partners = np.empty((len(part.nodes), k), np.int32)
            kernels.find_nearest(part, self.index, self.costs, frontier, tables, found, partners)
            samples, distances, ranks = self._samples_of(found)
            ranks = np.repeat(ranks, part.sizes, axis=0)
            return Nearest(samples, distances, np.take_along_axis(partners, ranks, axis=1))

        distinct, numbers = self._as_compared(queries).merge_identical()
        samples, distances, partners = map(
            np.concatenate, zip(*self._run(find, distinct, progress), strict=True)
        )
        return Nearest(samples[numbers], distances[numbers], partners[distinct.rows(numbers)])

    def votes(self, queries: Forest, voters: Sequence[int], progress: Progress | None = None) -> Integers:
        """Votes by query node and role. Each kind of `voters` decides what the last left open."""

        def collect(part: Forest, frontier: Frontier, tables: Tables) -> Integers:
            votes = np.zeros((len(part.nodes), self.role_count), np.int32)
            undecided = (part.nodes[:, KIND] & ARGUMENT > 0).astype(np.uint8)
            for kind in voters:
                kernels.collect_votes(part, self.index, self.costs, frontier, tables, kind, undecided, votes)
            return votes

        distinct, numbers = self._as_compared(queries).merge_identical()
        return np.concatenate(self._run(collect, distinct, progress))[distinct.rows(numbers)]

    def _as_compared(self, forest: Forest) -> Forest:
        """Without the lemmas that the costs do not read, more trees are identical."""
        nodes = forest.nodes.copy()
        nodes[:, LEMMA] *= self.costs.reads_lemma()[nodes[:, KIND]]
        return Forest(nodes, forest.starts)

    def _samples_of(self, found: Integers) -> tuple[Integers, Integers, Integers]:
        """The nearest samples that the found trees stand for, with their distances and their trees' ranks."""
        count, k, _ = found.shape
        queries, ranks = np.nonzero(found[:, :, 0] != NONE)
        trees, distances = found[queries, ranks].T
        starts = self.index.member_starts[trees]
        sizes = np.minimum(self.index.member_starts[trees + 1] - starts, k)
        samples = self.index.members[ranges(starts, sizes)]
        queries, ranks, distances = (np.repeat(column, sizes) for column in (queries, ranks, distances))
        firsts = offsets(np.bincount(queries, minlength=count).astype(np.int32))[:-1]
        best = np.lexsort((samples, distances, queries))[firsts[:, None] + np.arange(k)]
        return samples[best], distances[best], ranks[best].astype(np.int32)

    def _run(
        self, task: Callable[[Forest, Frontier, Tables], Result], queries: Forest, progress: Progress | None
    ) -> list[Result]:
        """The task's results for consecutive parts of the queries."""
        total = len(queries.sizes)

        def run_part(first: int) -> Result:
            starts = queries.starts[first : first + QUERIES_PER_TASK + 1]
            part = Forest(queries.nodes[starts[0] : starts[-1]], starts - starts[0])
            tables = Tables.fitting(part.sizes.max(initial=0), self.index.largest)
            return task(part, Frontier.fitting(self.index), tables)

        def report(parts: int) -> None:
            if progress:
                progress(min(parts * QUERIES_PER_TASK, total), total)

        return side_by_side(run_part, range(0, max(total, 1), QUERIES_PER_TASK), self.threads, report)
