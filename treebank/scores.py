"""Precision, recall and F1, for facts and for roles alike.

>>> counts = Counts(right=3, found=4, gold=5) + Counts(right=0, found=0, gold=1)
>>> counts.precision, counts.recall, counts.f1
(0.75, 0.5, 0.6)
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Counts:
    """Of the items that a system `found`, `right` are among the `gold` ones. A share of nothing is 0."""

    right: int = 0
    found: int = 0
    gold: int = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(self.right + other.right, self.found + other.found, self.gold + other.gold)

    @property
    def precision(self) -> float:
        return self.right / self.found if self.right else 0.0

    @property
    def recall(self) -> float:
        return self.right / self.gold if self.right else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.found + self.gold) if self.right else 0.0

    def as_json(self) -> dict[str, float]:
        shares = {"precision": self.precision, "recall": self.recall, "f1": self.f1}
        return shares | {"right": self.right, "found": self.found, "gold": self.gold}
