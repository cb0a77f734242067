"""Kappa and alpha by NLTK, for items that different groups of people have labelled.

Items are given as counts of their patterns, since there are many items and few patterns:

>>> table = {("yes", "yes"): 20, ("yes", "no"): 5, ("no", "yes"): 10, ("no", "no"): 15}
>>> found = coefficients({(("ann", a), ("bo", b)): count for (a, b), count in table.items()})
>>> round(found.kappa, 3), round(found.alpha, 3)
(0.4, 0.4)

With a single label, chance explains all agreement and both are 0/0:

>>> coefficients({(("ann", "yes"), ("bo", "yes")): 9})
Coefficients(kappa=None, alpha=None)

Importing NLTK is slow, so import this module only where it is needed.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from itertools import combinations
from typing import NamedTuple

from nltk.metrics.agreement import AnnotationTask

# Who gave an item which label.
Pattern = tuple[tuple[str, str], ...]


class Coefficients(NamedTuple):
    kappa: float | None
    alpha: float | None


def coefficients(patterns: Mapping[Pattern, int]) -> Coefficients:
    """Items that fewer than two people have labelled are left out."""
    task = _CountedTask({pattern: count for pattern, count in patterns.items() if len(pattern) > 1})
    # Where chance explains everything, NLTK's versions answer 1 or raise an error.
    pairs_vary = any(
        len({label for labels in table for label in labels}) > 1 for table in task.tables.values()
    )
    return Coefficients(
        task.multi_kappa() if pairs_vary else None, task.alpha() if task.labels_vary else None
    )


class _CountedTask(AnnotationTask):  # type: ignore[misc]
    """NLTK goes through all items for each pair of coders, and for kappa needs every coder to label each.

    This goes through patterns, and weighs a pair by the items that it shares. Where everyone has labelled
    everything, the results are NLTK's own: Cohen's kappa for two, Davies and Fleiss's for more.
    """

    def __init__(self, patterns: Mapping[Pattern, int]) -> None:
        super().__init__()
        self.patterns = patterns
        self.labels_vary = len({label for pattern in patterns for _, label in pattern}) > 1
        self.tables: dict[tuple[str, str], Counter[tuple[str, str]]] = defaultdict(Counter)
        for pattern, count in patterns.items():
            for (one, label), (other, other_label) in combinations(sorted(pattern), 2):
                self.tables[one, other][label, other_label] += count

    def Ao(self, one: str, other: str) -> float:
        table = self.tables[one, other]
        return sum(count for (ours, theirs), count in table.items() if ours == theirs) / table.total()

    def Ae_kappa(self, one: str, other: str) -> float:
        table = self.tables[one, other]
        ours: Counter[str] = Counter()
        theirs: Counter[str] = Counter()
        for (label, other_label), count in table.items():
            ours[label] += count
            theirs[other_label] += count
        return sum(ours[label] * theirs[label] for label in ours) / table.total() ** 2

    def _pairwise_average(self, measure: Callable[[str, str], float]) -> float:
        items = {pair: table.total() for pair, table in self.tables.items()}
        return sum(measure(*pair) * count for pair, count in items.items()) / sum(items.values())

    def alpha(self) -> float:
        observed = 0.0
        overall: Counter[str] = Counter()
        for pattern, count in self.patterns.items():
            observed += self.Disagreement(Counter(label for _, label in pattern)) * len(pattern) * count
            for _, label in pattern:
                overall[label] += count
        return float(1 - observed / overall.total() / self.Disagreement(overall))
