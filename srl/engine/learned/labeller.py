"""Labelling by learned costs: each argument's nearest samples vote, with the weight exp(-distance)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from more_itertools import chunked

from srl.engine.approaches import choose_roles
from srl.engine.calibration import Mask, Reals, confidence, log_odds
from srl.engine.evidence import Edit, Neighbour, Vote, pair_nodes
from srl.engine.forest import KIND, LEMMA, TOKEN, Forest, Integers, offsets
from srl.engine.layout import NONE
from srl.engine.learned.alignment import UNIT, Pinned, Weights
from srl.engine.learned.candidates import Candidates
from srl.engine.learned.features import describe
from srl.engine.learned.space import Space
from srl.engine.network import Floats
from srl.engine.samples import Query, Samples
from srl.engine.settings import LEARNED_APPROACHES, Progress
from srl.engine.storage import Arrays
from srl.engine.subtrees import PREDICATE
from srl.engine.threads import side_by_side

CANDIDATES = 16
VOTERS = 12
SIGNS = 4
_QUERIES_PER_BATCH = 1000
_EMBEDDED_AT_ONCE = 5000
_REPEATED = np.iinfo(np.int32).max
# Votes are counted in whole numbers, so that equal ones are exactly equal.
_FULL_VOTE = 2**24


class Matches(NamedTuple):
    """By a query's argument and candidate. `queries`, `samples` and `partners` hold the pairs end to end."""

    candidates: Integers
    squares: Reals
    distances: Integers
    queries: Pinned
    samples: Pinned
    partners: Integers

    @property
    def repeated(self) -> Mask:
        return np.asarray(self.distances == _REPEATED)

    def alignment(self, argument: int, column: int) -> list[tuple[int, int]]:
        pair, own = argument * self.candidates.shape[1] + column, self.queries.forest
        tokens, others = own.tree(pair)[:, TOKEN].tolist(), self.samples.forest.tree(pair)[:, TOKEN].tolist()
        partners = self.partners[own.starts[pair] : own.starts[pair + 1]].tolist()
        return sorted((token, others[p]) for token, p in zip(tokens, partners, strict=True) if p != NONE)

    def voters(self, approach: str) -> tuple[Integers, Integers]:
        """The columns of each argument's nearest candidates, and their votes."""
        columns = np.argsort(self.distances, axis=1, kind="stable")[:, : 1 if approach == "A" else VOTERS]
        distances = np.take_along_axis(self.distances, columns, axis=1)
        weights = np.exp((distances[:, :1] - distances) / UNIT)
        votes = np.rint(_FULL_VOTE * weights / weights.sum(axis=1, keepdims=True))
        return columns.astype(np.int32), votes.astype(np.int32)


@dataclass(frozen=True, eq=False)
class LearnedLabeller:
    """`vectors` has a row for each argument of the samples, and `calibrations` weights for each approach."""

    samples: Samples
    space: Space
    vectors: Floats
    weights: Weights
    calibrations: dict[str, Reals]

    def label(self, queries: Sequence[Query], approach: str, progress: Progress | None) -> Integers:
        return self.suggest(queries, approach, progress)[0]

    def suggest(
        self, queries: Sequence[Query], approach: str, progress: Progress | None
    ) -> tuple[Integers, Reals]:
        roles, chances = [np.empty(0, np.int32)], [np.empty(0)]
        for first in range(0, len(queries), _QUERIES_PER_BATCH):
            batch = queries[first : first + _QUERIES_PER_BATCH]
            chosen, signs = self.decide(batch, self.match(batch), approach)
            roles.append(chosen)
            chances.append(confidence(self.calibrations[approach], signs))
            if progress:
                progress(first + len(batch), len(queries))
        return np.concatenate(roles), np.concatenate(chances)

    def votes(self, query: Query, token: int, approach: str) -> list[Vote]:
        matches, argument = self.match([query]), query.arguments.index(token)
        columns, votes = (array[argument].tolist() for array in matches.voters(approach))
        return [
            self._vote(query, matches, argument, column, vote / _FULL_VOTE)
            for column, vote in zip(columns, votes, strict=True)
            if vote
        ]

    def neighbours(self, queries: Sequence[Query], k: int) -> Iterator[list[Neighbour]]:
        """A sample's distance from a whole frame is the least for any two arguments that were aligned."""
        size = max(1, _QUERIES_PER_BATCH // k)
        for batch in chunked(queries, size):
            yield from self._neighbours(batch, k, max(CANDIDATES, k))

    def including(self, samples: Samples, added: Sequence[Query]) -> "LearnedLabeller":
        vectors = embed(added, self.space)
        return replace(self, samples=samples, vectors=np.concatenate((self.vectors, vectors)))

    def arrays(self) -> Arrays:
        calibrations = {f"calibration_{name}": weights for name, weights in self.calibrations.items()}
        own: Arrays = {"vectors": self.vectors.astype(np.float16), "weights": self.weights.values}
        return self.space.arrays() | calibrations | own

    @classmethod
    def from_arrays(cls, samples: Samples, arrays: Arrays) -> "LearnedLabeller":
        calibrations = {name: arrays[f"calibration_{name}"] for name in LEARNED_APPROACHES}
        vectors, weights = arrays["vectors"].astype(np.float32), Weights(arrays["weights"])
        return cls(samples, Space.from_arrays(arrays), vectors, weights, calibrations)

    def match(self, queries: Sequence[Query], count: int = CANDIDATES) -> Matches:
        """Align each argument of the queries with its candidates."""
        forest, vectors = self.samples.encode(queries), embed(queries, self.space)
        candidates = self._candidates.near(vectors, _predicate_lemmas(forest), count)
        squares = np.square(self.vectors[candidates] - vectors[:, None]).sum(axis=2, dtype=np.float64)
        width, (owners, rows), flat = candidates.shape[1], self._arguments, candidates.ravel()
        own = Pinned.at(forest, forest.argument_owners.repeat(width), forest.arguments.repeat(width))
        others = Pinned.at(self.samples.forest, owners[flat], rows[flat])
        distances, partners = self.weights.align(own, others)
        distances = distances.reshape(candidates.shape) + self.weights.of_context(squares)
        distances[:, 1:][candidates[:, 1:] == candidates[:, :-1]] = _REPEATED
        return Matches(candidates, squares, distances, own, others, partners)

    def decide(self, queries: Sequence[Query], matches: Matches, approach: str) -> tuple[Integers, Reals]:
        """Each argument's role, and the signs of its being right."""
        roles = choose_roles(
            self._count(matches, approach), self.samples.encode(queries), approach, self.samples
        )
        shares = self._count(matches, "B")[np.arange(len(roles)), roles] / _FULL_VOTE
        # The query's own vector tells a sure case from a doubtful one, even where the vote is unanimous.
        agreeing = self.samples.roles[matches.candidates] == roles[:, None]
        nearest = matches.squares.argmin(axis=1)[:, None]
        clarity = self.vectors[np.take_along_axis(matches.candidates, nearest, axis=1)[:, 0]].max(axis=1)
        distances = np.log1p(matches.distances.min(axis=1) / UNIT)
        signs = log_odds(shares), log_odds(clarity**2), agreeing.mean(axis=1), distances
        return roles, np.column_stack(signs)

    @cached_property
    def _candidates(self) -> Candidates:
        return Candidates(self.vectors, _predicate_lemmas(self.samples.forest))

    @cached_property
    def _arguments(self) -> tuple[Integers, Integers]:
        return self.samples.forest.argument_owners, self.samples.forest.arguments

    def _count(self, matches: Matches, approach: str) -> Integers:
        columns, votes = matches.voters(approach)
        roles = self.samples.roles[np.take_along_axis(matches.candidates, columns, axis=1)]
        totals = np.zeros((len(roles), len(self.samples.vocabulary.roles)), np.int32)
        np.add.at(totals, (np.arange(len(roles))[:, None], roles), votes)
        return totals

    def _neighbour(self, matches: Matches, argument: int, column: int) -> Neighbour:
        sample = int(self._arguments[0][matches.candidates[argument, column]])
        distance = int(matches.distances[argument, column]) / UNIT
        return Neighbour(sample, self.samples.origins[sample], distance, matches.alignment(argument, column))

    def _vote(self, query: Query, matches: Matches, argument: int, column: int, weight: float) -> Vote:
        neighbour, token = self._neighbour(matches, argument, column), query.arguments[argument]
        sample, partner = self.samples.subtree(neighbour.sample), dict(neighbour.alignment)[token]
        context = int(self.weights.of_context(matches.squares[argument, column]))
        edits = []
        for node, other in pair_nodes(query.subtree, sample, neighbour.alignment):
            pinned = node is not None and node.token == token
            edits.append(
                Edit(node, other, (self.weights.of_edit(node, other, pinned) + context * pinned) / UNIT)
            )
        role = next(node.role for node in sample if node.token == partner)
        return Vote(neighbour.origin, sample, role, partner, neighbour.distance, weight, edits)

    def _neighbours(self, queries: Sequence[Query], k: int, count: int) -> Iterator[list[Neighbour]]:
        matches = self.match(queries, count)
        starts = offsets(np.array([len(query.arguments) for query in queries])).tolist()
        for query, start, end in zip(queries, starts, starts[1:], strict=False):
            owners = self._arguments[0][matches.candidates[start:end]]
            order = np.lexsort((owners.ravel(), matches.distances[start:end].ravel()))
            best = order[np.sort(np.unique(owners.ravel()[order], return_index=True)[1])[:k]]
            if len(best) < min(k, len(self.samples)):
                yield from self._neighbours([query], k, 2 * count)
            else:
                places = (divmod(place, owners.shape[1]) for place in best.tolist())
                yield [self._neighbour(matches, start + argument, column) for argument, column in places]


def embed(queries: Sequence[Query], space: Space) -> Floats:
    """The vector of each of the queries' arguments."""
    batches = chunked(queries, _EMBEDDED_AT_ONCE)
    vectors = side_by_side(lambda batch: space.vectors(describe(batch)), batches)
    return np.concatenate([np.empty((0, len(space.is_core)), np.float32), *vectors])


def _predicate_lemmas(forest: Forest) -> Integers:
    """For each argument."""
    return forest.nodes[forest.nodes[:, KIND] & PREDICATE > 0, LEMMA].repeat(forest.argument_counts)
