"""Counting what people have in common, round by round. The counts of each pair are kept apart."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import combinations
from operator import itemgetter

from annotator.agreement.versions import FullRound, Version, comparable_facts, differences
from annotator.models import Task
from mlf.inventory import Inventory
from treebank.agreement import Cause
from treebank.merging import SENSE

_TYPE = itemgetter(0)


@dataclass
class PairTally:
    """By fact type or role: how many the two `marked` between them, and how many they have in `common`.

    `labels` counts the two roles that they gave to arguments which both marked.
    """

    rounds: int = 0
    identical: int = 0
    marked: Counter[str] = field(default_factory=Counter)
    common: Counter[str] = field(default_factory=Counter)
    labels: Counter[tuple[str, str]] = field(default_factory=Counter)

    def add_facts(self, one: Version, other: Version) -> None:
        ours, theirs = comparable_facts(one, other)
        self.marked.update(map(_TYPE, [*ours, *theirs]))
        self.common.update(map(_TYPE, ours & theirs))

    def add_roles(self, one: Version, other: Version) -> None:
        ours, theirs = one.marks, other.marks
        self.marked.update([role for (_, token), role in (*ours.items(), *theirs.items()) if token != SENSE])
        both = [
            (role, theirs[place]) for place, role in ours.items() if place[1] != SENSE and place in theirs
        ]
        self.labels.update(both)
        self.common.update([role for role, other_role in both if role == other_role])


@dataclass
class Tally:
    """`patterns` counts who gave an argument which role. `sentences` are those in which each cause occurs."""

    task: str
    rounds: int = 0
    identical: int = 0
    pairs: dict[tuple[str, str], PairTally] = field(default_factory=lambda: defaultdict(PairTally))
    patterns: Counter[tuple[tuple[str, str], ...]] = field(default_factory=Counter)
    causes: Counter[Cause] = field(default_factory=Counter)
    sentences: dict[Cause, list[int]] = field(default_factory=lambda: defaultdict(list))

    def add(self, round: FullRound, inventory: Inventory) -> None:
        causes = []
        for one, other in combinations(round.versions, 2):
            found = [difference.cause for difference in differences(self.task, one, other, inventory)]
            causes += found
            pair = self.pairs[one.person, other.person]
            pair.rounds += 1
            pair.identical += not found
            (pair.add_facts if self.task == Task.MLF else pair.add_roles)(one, other)
        self.rounds += 1
        self.identical += not causes
        self.causes.update(causes)
        for cause in set(causes):
            self.sentences[cause].append(round.sentence)
        if self.task == Task.ROLES:
            self._add_patterns(round.versions)

    def _add_patterns(self, versions: list[Version]) -> None:
        given = defaultdict(list)
        for version in versions:
            for place, role in version.marks.items():
                if place[1] != SENSE:
                    given[place].append((version.person, role))
        self.patterns.update(map(tuple, given.values()))
