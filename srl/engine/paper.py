"""Labelling by the paper's costs and its approaches A to D."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from srl.engine.approaches import choose_roles
from srl.engine.calibration import Reals, calibrate, confidence, held_out_folds, log_odds
from srl.engine.costs import UNIT, tabulate
from srl.engine.evidence import Edit, Neighbour, Vote, pair_nodes
from srl.engine.forest import ROLE, TOKEN, Forest, Integers
from srl.engine.kernels import COMPLETE, FIRST, MAJORITY
from srl.engine.layout import NONE
from srl.engine.samples import Query, Samples
from srl.engine.search import Search
from srl.engine.settings import Progress
from srl.engine.subtrees import ARGUMENT, Subtree

_VOTERS = {"A": [FIRST], "B": [MAJORITY], "C": [COMPLETE, FIRST], "D": [MAJORITY]}
_SIGNS = 4


class PaperLabeller:
    def __init__(self, samples: Samples, costs: str) -> None:
        self.samples, self.costs = samples, costs
        self.search = Search(samples.forest, tabulate(costs))
        self._calibrations: dict[str, Reals] = {}

    def label(self, queries: Sequence[Query], approach: str, progress: Progress | None) -> Integers:
        return self._choose(self.samples.encode(queries), approach, progress)

    def suggest(
        self, queries: Sequence[Query], approach: str, progress: Progress | None
    ) -> tuple[Integers, Reals]:
        forest = self.samples.encode(queries)
        roles = self._choose(forest, approach, progress)
        if approach not in self._calibrations:
            self._calibrations[approach] = self._calibrate(approach)
        return roles, confidence(self._calibrations[approach], self._signs(forest, roles))

    def votes(self, query: Query, token: int, approach: str) -> list[Vote]:
        """The samples whose votes the search counted."""
        arguments = {node.token for node in query.subtree if node.kind & ARGUMENT}
        votes = []
        if approach == "C":
            votes = self._nearest_votes(query, token, arguments, FIRST)
        votes = votes or self._nearest_votes(query, token, {token}, _VOTERS[approach][-1])
        return [vote._replace(weight=1 / len(votes)) for vote in votes]

    def neighbours(self, queries: Sequence[Query], k: int) -> Iterator[list[Neighbour]]:
        forest = self.samples.encode(queries)
        nearest = self.search.nearest(forest, k)
        rows = self.samples.forest.starts[nearest.samples].repeat(forest.sizes, axis=0) + nearest.partners
        partner_tokens = self.samples.forest.nodes[rows, TOKEN]
        partner_tokens[nearest.partners == NONE] = NONE
        for number, query in enumerate(queries):
            tokens = [node.token for node in query.subtree]
            samples, distances = nearest.samples[number].tolist(), nearest.distances[number].tolist()
            partners = partner_tokens[forest.starts[number] : forest.starts[number + 1]].T.tolist()
            yield [
                Neighbour(sample, self.samples.origins[sample], distance / UNIT, _alignment(tokens, others))
                for sample, distance, others in zip(samples, distances, partners, strict=True)
            ]

    def edits(self, subtree: Subtree, neighbour: Neighbour) -> list[Edit]:
        """The steps that turn a query into its neighbour. Their costs add up to the distance."""
        pairs = pair_nodes(subtree, self.samples.subtree(neighbour.sample), neighbour.alignment)
        return [Edit(*pair, self.search.costs.of_edit(*pair) / UNIT) for pair in pairs]

    def _choose(self, forest: Forest, approach: str, progress: Progress | None = None) -> Integers:
        votes = self.search.votes(forest, _VOTERS[approach], progress)[forest.arguments]
        return choose_roles(votes, forest, approach, self.samples)

    def _signs(self, forest: Forest, roles: Integers) -> Reals:
        """Whatever the approach: the role's share of B's votes, their number and the nearest distance."""
        votes = self.search.votes(forest, [MAJORITY])[forest.arguments]
        own, total = votes[np.arange(len(roles)), roles], votes.sum(axis=1)
        distances = np.repeat(self.search.nearest(forest, 1).distances[:, 0], forest.argument_counts)
        frequencies = self.samples.role_counts[roles] / self.samples.role_counts.sum()
        share = log_odds((own + 0.5) / (total + 1))
        return np.column_stack((share, np.log1p(total), np.log1p(distances / UNIT), np.log(frequencies)))

    def _calibrate(self, approach: str) -> Reals:
        """Quick enough to do when first needed, so a model stores nothing for it."""
        signs, right = [np.empty((0, _SIGNS))], [np.empty(0, bool)]
        for held_out in held_out_folds(self.samples.origins):
            rest = PaperLabeller(self.samples.select(~held_out), self.costs)
            forest = self.samples.select(held_out).forest
            roles = rest._choose(forest, approach)
            signs.append(rest._signs(forest, roles))
            right.append(roles == forest.nodes[forest.arguments, ROLE])
        return calibrate(np.concatenate(signs), np.concatenate(right))

    def _nearest_votes(self, query: Query, token: int, needed: set[int], voters: int) -> list[Vote]:
        """Of the samples usable for all the `needed` tokens: the first, or the nearest until a role leads."""
        votes: list[Vote] = []
        for _, equals in groupby(self._all_neighbours(query), lambda neighbour: neighbour.distance):
            for neighbour in equals:
                sample = self.samples.subtree(neighbour.sample)
                roles = {node.token: node.role for node in sample}
                usable = {own: other for own, other in neighbour.alignment if roles[other]}
                if needed <= usable.keys():
                    partner, edits = usable[token], self.edits(query.subtree, neighbour)
                    votes.append(
                        Vote(neighbour.origin, sample, roles[partner], partner, neighbour.distance, 1, edits)
                    )
                    if voters == FIRST:
                        return votes
            counts = [count for _, count in Counter(vote.role for vote in votes).most_common(2)]
            if counts and counts.count(counts[0]) == 1:
                break
        return votes

    def _all_neighbours(self, query: Query) -> Iterator[Neighbour]:
        seen = 0
        while seen < len(self.samples):
            (neighbours,) = self.neighbours([query], max(16, 8 * seen))
            yield from neighbours[seen:]
            seen = len(neighbours)


def _alignment(tokens: list[int], partners: list[int]) -> list[tuple[int, int]]:
    return sorted(pair for pair in zip(tokens, partners, strict=True) if pair[1] != NONE)
