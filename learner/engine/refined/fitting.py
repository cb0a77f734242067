"""Finds sparse weights for one type's contests, and counts how often each way then wins."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from learner.engine.refined import kernels
from learner.engine.refined.contests import Bags, Contests
from learner.engine.refined.kernels import ATOM_BITS, TEMPLATE_BITS, TEMPLATES, Array
from learner.engine.refined.reading import Words
from mlf.rules.features import place_label

_PASSES = 8
_SETTLED = 0.005


class Settings(NamedTuple):
    """A weight is dropped if it is below `smallest`, or if its use is below `least_use`.

    `trust` is what agreeing with the draft is worth before any gold is seen. The `bonus` lets a fact win from
    a little below 0, since its chance is shared among its options.
    """

    rate: float
    penalty: float
    smallest: float
    least_use: float
    trust: float = 0.0
    bonus: float = 0.0


def _settings(sentences: int, has_draft: bool) -> Settings:
    """Little gold must be used to the full if there is nothing else, but must not overrule a draft.

    One error pulls once in each pass, so a penalty above `_PASSES` asks for more than one.
    """

    def between(few: float, many: float) -> float:
        return float(np.interp(np.log(sentences), np.log([25, 1500]), [few, many]))

    if not has_draft:
        return Settings(rate=0.25, penalty=between(2, 2.5), smallest=0.1, least_use=between(0, 0.01))
    return Settings(
        rate=between(0.07, 0.135),
        penalty=2 + min(175 / sentences, _PASSES),
        smallest=between(0.005, 0.02),
        least_use=between(0, 0.01),
        trust=between(3, 1),
        bonus=between(0.3, 0),
    )


class Feature(NamedTuple):
    """`scope` is a way's number in an `OWN` template, else a place. The atoms are numbered as in `Words`."""

    template: int
    scope: int
    first: int
    second: int

    @property
    def key(self) -> int:
        return (
            (self.scope << TEMPLATE_BITS | self.template) << ATOM_BITS | self.first
        ) << ATOM_BITS | self.second

    @staticmethod
    def of(key: int) -> "Feature":
        rest, second = divmod(key, 1 << ATOM_BITS)
        rest, first = divmod(rest, 1 << ATOM_BITS)
        scope, template = divmod(rest, 1 << TEMPLATE_BITS)
        return Feature(template, scope, first, second)


@dataclass
class Fit:
    """For each way: how often it is part of a winning fact, how often rightly, and its first right fact."""

    weights: dict[Feature, float]
    wins: Counter[int] = field(default_factory=Counter)
    right: Counter[int] = field(default_factory=Counter)
    examples: dict[int, tuple[int, ...]] = field(default_factory=dict)


def fit(contests: Contests, words: Words, bags: Bags) -> Fit:
    options, count = contests.options, len(contests.hosts)
    settings = _settings(len(words.examples), contests.has_draft)
    size = 1 << max(12, min(len(options) * 64, 1 << 19).bit_length(), (len(options) * 4).bit_length())
    keys, table = np.full(size, -1, np.int64), np.zeros((size, 4), np.float32)
    for feature, weight in _priors(contests, words, settings.trust).items():
        cell = kernels.cell(keys, feature.key)
        keys[cell], table[cell, kernels.WEIGHT], table[cell, kernels.PRIOR] = feature.key, weight, weight
    scores, losses, arrays = np.zeros(len(options)), np.ones(count), bags.arrays()

    def run(order: Array, rate: float, room: int) -> int:
        return kernels.train(
            options,
            contests.starts,
            order,
            *arrays,
            keys,
            table,
            rate,
            settings.penalty,
            room,
            scores,
            losses,
        )

    random, room = np.random.default_rng(0), size * 2 // 3
    for number in range(_PASSES):
        order = random.permutation(count)
        room = run(order[losses[order] > _SETTLED] if number % 3 else order, settings.rate, room)
        if number == _PASSES - 3:
            room = 0
            _prune(keys, table, settings)
    for feature in _first_biases(contests) if settings.bonus else ():
        cell = kernels.cell(keys, feature.key)
        keys[cell] = feature.key
        table[cell, kernels.WEIGHT] += settings.bonus
    weights = table[:, kernels.WEIGHT] = table[:, kernels.WEIGHT].round(1)
    run(np.arange(count), 0.0, 0)
    found = Fit({Feature.of(int(keys[c])): round(float(weights[c]), 1) for c in np.flatnonzero(weights)})
    _count_wins(found, contests, scores.round(3).tolist())
    return found


def _first_biases(contests: Contests) -> list[Feature]:
    template = TEMPLATES.tolist().index([kernels.OWN, kernels.NOTHING, kernels.NOTHING])
    return [Feature(template, number, 0, 0) for number, way in enumerate(contests.ways) if way.place == 1]


def _prune(keys: Array, table: Array, settings: Settings) -> None:
    """Holds weights of little use at 0 from now on, so that further passes make up for them.

    A weight's use is its square times the squared errors that it has met: about what dropping it would cost.
    """
    sizes = np.abs(table[:, kernels.WEIGHT])
    # Conditions that always hold together share their weight, and must not all be dropped.
    smallest = min(settings.smallest, sizes.max() / 2)
    small = (sizes < smallest) | (sizes**2 * table[:, kernels.SQUARES] < settings.least_use)
    # A way's bias, which has no atoms, must stay free to take over from the weights that are dropped.
    is_bias = (keys >= 0) & (keys % (1 << 2 * ATOM_BITS) == 0)
    small &= (table[:, kernels.PRIOR] == 0) & ~is_bias
    table[small, kernels.WEIGHT] = table[small, kernels.PULL] = 0
    table[small, kernels.SQUARES] = 1e12


def _priors(contests: Contests, words: Words, trust: float) -> dict[Feature, float]:
    """Weights that make exactly the draft's facts."""
    if not contests.has_draft:
        return {}
    template = [tuple(row) for row in TEMPLATES.tolist()].index
    name, nothing = contests.type.name, kernels.NOTHING
    drafted_host = Feature(
        template((kernels.HOSTS, kernels.HOST, nothing)), 0, words.number(("draft", name)), 0
    )
    priors = {drafted_host: 2 * trust}
    for place in range(1, contests.arity + 1):
        drafted = words.number(("drafted", place_label(name, place)))
        priors[Feature(template((kernels.SHARED, nothing, nothing)), place, 0, 0)] = -trust
        priors[Feature(template((kernels.SHARED, kernels.LINK, nothing)), place, drafted, 0)] = 2 * trust
    for number, way in enumerate(contests.ways):
        if way.place == 1:
            bias = -trust if way.said or not contests.arity else -trust * (1 if way.drafted else 2)
            priors[Feature(template((kernels.OWN, nothing, nothing)), number, 0, 0)] = bias
    return priors


def _count_wins(found: Fit, contests: Contests, scores: list[float]) -> None:
    """Decides each contest as the interpreter will: places are filled in order, each with a free word."""
    rows, starts = contests.options[:, : kernels.RIGHT].tolist(), contests.starts.tolist()
    for host, start, end in zip(contests.hosts, starts, starts[1:], strict=False):
        ranked = sorted(range(start + 1, end), key=lambda row: -scores[row])
        by_place = [[row for row in ranked if rows[row][kernels.PLACE] == p] for p in contests.places]
        best, winner = 0.0, []
        for first in by_place[0][:3]:
            chosen = [first]
            for offers in by_place[1:]:
                taken = {rows[row][kernels.WORD] for row in chosen} - {0}
                chosen += [row for row in offers if rows[row][kernels.WORD] not in taken][:1]
            score = round(scores[start] + sum(scores[row] for row in chosen), 3)
            if score > best and len(chosen) == len(by_place):
                best, winner = score, chosen
        tokens = (host, *(rows[row][kernels.WORD] for row in winner))
        for row in winner:
            way = rows[row][kernels.WAY]
            found.wins[way] += 1
            if tokens in contests.gold:
                found.right[way] += 1
                found.examples.setdefault(way, tokens)
