"""The ways from a fact's first word to its arguments, over classes of labels that behave alike.

>>> label_classes({"obj": Counter(object=90), "iobj": Counter(object=3), "nsubj": Counter(subject=80)})
{'iobj': ('iobj', 'obj'), 'nsubj': ('nsubj',), 'obj': ('iobj', 'obj')}
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from learner.engine.refined.reading import Words

MAX_STEPS = 5
# Two classes merge if telling them apart explains the gold less than this much better, in nats.
_MERGING_COST = 12.0
_MAX_LABELS = 400

Labels = tuple[str, ...]


class Step(NamedTuple):
    """Up to the governor or down to a dependent. The lower word's `rel` is one of the labels."""

    up: bool
    labels: Labels


Path = tuple[Step, ...]


class Paths:
    """The paths that the gold takes, and where else they lead."""

    def __init__(self, words: Words) -> None:
        self._words = words
        routes = [
            ((name, place), route)
            for name, tokens in words.gold
            for place, argument in enumerate(tokens[1:], 1)
            if argument and (route := self._route(tokens[0], argument))
        ]
        profiles: defaultdict[str, Counter[Any]] = defaultdict(Counter)
        for label in words.rels[1:]:
            profiles[label]["occurs"] += 1
        for place, route in routes:
            for up, lower in route:
                profiles[words.rels[lower]][place, up] += 1
        classes = label_classes(profiles)
        self._steps = [(Step(False, classes[r]), Step(True, classes[r])) for r in words.rels[1:]]
        self.counts: defaultdict[tuple[str, int], Counter[Path]] = defaultdict(Counter)
        for place, route in routes:
            self.counts[place][tuple(self._steps[lower - 1][up] for up, lower in route)] += 1

    def _route(self, host: int, argument: int) -> list[tuple[bool, int]]:
        """Each step's direction and lower word; none if the way is too long or does not exist."""
        rising, falling = self._ancestry(host), self._ancestry(argument)
        top = next((word for word in rising if word in falling), None)
        if top is None:
            return []
        route = [(True, word) for word in rising[: rising.index(top)]]
        route += [(False, word) for word in reversed(falling[: falling.index(top)])]
        return route if len(route) <= MAX_STEPS else []

    def _ancestry(self, word: int) -> list[int]:
        words = [word]
        while len(words) <= MAX_STEPS and (governor := self._words.governors[words[-1]]):
            words.append(governor)
        return words

    def follow(self, hosts: Iterable[int], paths: Iterable[Path]) -> Iterator[tuple[int, tuple[int, ...]]]:
        """For each match of a path, the path's number and the words on it."""
        governors, dependents, steps = self._words.governors, self._words.dependents, self._steps
        root: dict[Step | None, Any] = {}
        for number, path in enumerate(paths):
            branch = root
            for step in path:
                branch = branch.setdefault(step, {})
            branch[None] = number
        waiting: list[tuple[dict[Step | None, Any], tuple[int, ...]]] = [(root, (host,)) for host in hosts]
        while waiting:
            branch, way = waiting.pop()
            word = way[-1]
            if None in branch:
                yield branch[None], way
                if len(branch) == 1:
                    continue
            if governors[word] and (onward := branch.get(steps[word - 1][True])):
                waiting.append((onward, (*way, governors[word])))
            for lower in dependents[word]:
                if (onward := branch.get(steps[lower - 1][False])) and lower not in way:
                    waiting.append((onward, (*way, lower)))


def label_classes(profiles: Mapping[str, Counter[Any]]) -> dict[str, Labels]:
    """Each label's class. The two whose uses differ least are merged, as long as that costs little."""
    labels = sorted(profiles, key=lambda label: (-profiles[label].total(), label))
    uses = list(dict.fromkeys(use for label in labels for use in profiles[label]))
    classes = [[label] for label in labels[:_MAX_LABELS]]
    counts = np.array([[profiles[label][use] for use in uses] for [label] in classes], float)
    costs = np.array([_merging_costs(counts, row) for row in range(len(classes))])
    while costs.size and costs.min() < _MERGING_COST:
        kept, gone = divmod(int(costs.argmin()), len(classes))
        classes[kept] += classes[gone]
        classes[gone] = []
        counts[kept] += counts[gone]
        costs[kept] = costs[:, kept] = np.where(
            [bool(c) for c in classes], _merging_costs(counts, kept), np.inf
        )
        costs[gone] = costs[:, gone] = np.inf
    classes.append(labels[_MAX_LABELS:])
    return dict(sorted((label, tuple(sorted(members))) for members in classes for label in members))


def _merging_costs(counts: Any, row: int) -> Any:
    costs = _likelihood(counts) + _likelihood(counts[row]) - _likelihood(counts + counts[row])
    costs[row] = np.inf
    return costs


def _likelihood(counts: Any) -> Any:
    return (counts * np.log(np.maximum(counts, 1) / counts.sum(-1, keepdims=True))).sum(-1)
