"""Scores matches by weighted conditions, and fills the places that a rule leaves to a choice.

A learned rule set has thousands of weighted conditions, of which few hold for any one match. So they are
filed under the values that they ask of each node, and a match looks up only the values that its nodes have.
"""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from mlf.rules.features import has_one_value
from mlf.rules.index import Memo, ValueTest
from mlf.rules.matching import ExplosionError, Matcher, Row, StepTree
from mlf.rules.planning import Bind, Check, Plan, Planner, Step
from mlf.rules.syntax import Conjunction, Description, Rule, RuleSet, Weighted, variables

# Sums are rounded so that 0.1 + 0.2 - 0.3 is not above 0, and the order of adding decides no tie.
_DIGITS = 9
_ANY_NODE = -1


@dataclass(slots=True)
class _File:
    """The conditions that have passed the look-ups so far.

    `weight` sums the `settled`, which have nothing left to ask. Each of `unsettled` has steps left, which
    start from a row of the given slots alone. `onward` files the others by slot and by `feature=value`.
    """

    weight: float = 0.0
    settled: list[Weighted] = field(default_factory=list)
    unsettled: list[tuple[Weighted, tuple[int, ...], tuple[Step, ...]]] = field(default_factory=list)
    onward: dict[int, dict[str, "_File"]] = field(default_factory=dict)

    def under(self, slot: int, test: ValueTest) -> Iterator["_File"]:
        files = self.onward.setdefault(slot, {})
        return (files.setdefault(f"{test.feature}={value}", _File()) for value in test.literals)


class _Call(NamedTuple):
    name: str
    slots: tuple[int, ...]
    optional: bool


class Scale(NamedTuple):
    """How one rule's rows are scored. Each of the `choices` adds a slot to the row."""

    weight: float
    file: _File
    scores: tuple[_Call, ...]
    choices: tuple[_Call, ...]
    said: tuple[int, ...]
    slots: Mapping[str, int]


class Offer(NamedTuple):
    """A node that a choice could take, with the case that leads to it and that case's match."""

    gain: float
    node: int
    case: int
    row: Row


class _Cases(NamedTuple):
    steps: StepTree
    ends: list[tuple[int, int]]
    scales: Memo[int, Scale]


class Scales:
    """The weights of one rule set. Each part is filed when it is first needed."""

    def __init__(self, rule_set: RuleSet, planner: Planner) -> None:
        self._rule_set = rule_set
        self._planner = planner
        self._plans: Memo[tuple[Conjunction, tuple[str, ...]], Plan] = Memo(lambda key: planner.plan(*key))
        self.scores = Memo(self._score)
        self.choices = Memo(self._cases)
        cases = [case for choice in rule_set.choices.values() for case in choice.cases]
        owners = [o.weighted for o in (*rule_set.rules, *cases)] + [
            s.weighted for s in rule_set.scores.values()
        ]
        self.features = {
            test.feature
            for weighted in owners
            for term in weighted
            for condition in term.conditions
            if isinstance(condition, Description)
            for test in condition.tests
        }

    def of_rules(self, rules: Sequence[Rule], plans: Sequence[Plan]) -> Memo[int, Scale]:
        return Memo(lambda number: self._scale(rules[number], plans[number].slots))

    def _scale(self, rule: Rule, slots: Mapping[str, int]) -> Scale:
        scores, choices = [], []
        for use in rule.uses:
            if use.name in self._rule_set.scores:
                scores.append(_Call(use.name, tuple(slots[name] for name in use.arguments), False))
            else:
                choices.append(_Call(use.name, (slots[use.arguments[0]],), use.optional))
        said = tuple(
            slots[name] for action in rule.actions for name in action.variables if name and name in slots
        )
        file, written = self._file(rule.weighted, slots), {n: slots[n] for n in variables(rule.conditions)}
        return Scale(float(rule.weight), file, tuple(scores), tuple(choices), said, written)

    def _score(self, name: str) -> _File:
        score = self._rule_set.scores[name]
        return self._file(score.weighted, {name: slot for slot, name in enumerate(score.parameters)})

    def _cases(self, name: str) -> _Cases:
        (given, chosen), cases = self._rule_set.choices[name].parameters, self._rule_set.choices[name].cases
        plans = [self._planner.plan(case.conditions) for case in cases]
        ends = [(plan.slots[given], plan.slots[chosen]) for plan in plans]
        return _Cases(StepTree.of(enumerate(plans)), ends, self.of_rules(cases, plans))

    def _file(self, weighted: Sequence[Weighted], slots: Mapping[str, int]) -> _File:
        root = _File()
        for term in weighted:
            outer = tuple(name for name in variables(term.conditions, negated=True) if name in slots)
            outer_slots = tuple(slots[name] for name in outer)
            keys, steps = _look_ups(self._plans[term.conditions, outer].steps, outer_slots, self.features)
            files = [root]
            for slot, test in keys:
                files = [inner for file in files for inner in file.under(slot, test)]
            for file in files:
                if steps:
                    file.unsettled.append((term, outer_slots, steps))
                else:
                    file.settled.append(term)
                    file.weight += term.weight
        return root


def _look_ups(
    steps: Sequence[Step], slots: Sequence[int], features: Set[str]
) -> tuple[list[tuple[int, ValueTest]], tuple[Step, ...]]:
    """The tests to file a condition under, and the steps that they leave unsettled."""
    keys: list[tuple[int, ValueTest]] = []
    left = []
    for step in steps:
        settled = False
        known = (
            [t for t in step.test.tests if t.feature in features] if isinstance(step, Bind | Check) else []
        )
        if isinstance(step, Check) and step.slot < len(slots):
            # Filing under two lists of values would take room for every combination.
            listed = any(len(test.literals) > 1 for _, test in keys)
            tests = [test for test in known if _is_literal(test)]
            tests += [test for test in known if _is_list(test) and not listed][:1]
            keys += [(slots[step.slot], test) for test in tests]
            settled = len(tests) == len(step.test.tests) > 0
        elif isinstance(step, Bind):
            keys += [(_ANY_NODE, test) for test in known if _is_literal(test)]
        if not settled:
            left.append(step)
    return sorted(keys, key=lambda key: (key[0], key[1].feature)), tuple(left)


def _is_literal(test: ValueTest) -> bool:
    return len(test.literals) == 1 and not test.wildcards and not test.negated


def _is_list(test: ValueTest) -> bool:
    """A node can be found under only one of these values, so that the weight counts once."""
    return len(test.literals) > 1 and has_one_value(test.feature) and not test.wildcards and not test.negated


class Weighing:
    """Scores the matches in one sentence."""

    def __init__(self, scales: Scales, matcher: Matcher) -> None:
        self.scales = scales
        self.unsaid = matcher.index.unsaid
        self._matcher = matcher
        self._scores: dict[tuple[str, Row], float] = {}
        self._matches = Memo(self._case_matches)
        self.offers = Memo(self._offers)
        self._heads = (*matcher.index.geometry.heads, 0)

    @cached_property
    def _values(self) -> list[set[str]]:
        index = self._matcher.index
        by_node: list[set[str]] = [set() for _ in range(index.unsaid + 1)]
        for feature in self.scales.features:
            for known, values in zip(by_node, index.values[feature], strict=False):
                for value in values:
                    known.add(f"{feature}={value}")
        return by_node

    @cached_property
    def _anywhere(self) -> set[str]:
        return set().union(*self._values)

    def scored(self, scale: Scale, rows: list[Row]) -> Iterator[tuple[Row, float]]:
        """Each row with its score and its choices made. One that lacks a needed choice is left out."""
        file = scale.file
        for row in rows:
            score = scale.weight + (self._sum(file, row) if file.onward or file.unsettled else 0)
            for name, slots, _ in scale.scores:
                key = name, tuple([row[slot] for slot in slots])
                if (shared := self._scores.get(key)) is None:
                    shared = self._scores[key] = self._sum(self.scales.scores[name], key[1])
                score += shared
            if not scale.choices:
                yield row, round(score, _DIGITS)
            elif chosen := self._choose(scale, row, score):
                yield chosen

    def _sum(self, root: _File, row: Row) -> float:
        total = 0.0
        for file in self._reached(root, row):
            total += file.weight
            if file.unsettled:
                total += sum([term.weight for term in self._holding(file, row)])
        return total

    def held(self, root: _File, row: Row) -> list[Weighted]:
        """The conditions that hold, the heaviest first."""
        terms = [t for file in self._reached(root, row) for t in (*file.settled, *self._holding(file, row))]
        return sorted(terms, key=lambda term: (-abs(term.weight), repr(term)))

    def _holding(self, file: _File, row: Row) -> list[Weighted]:
        holds = self._matcher.holds
        return [term for term, slots, steps in file.unsettled if holds(steps, tuple([row[s] for s in slots]))]

    def _reached(self, root: _File, row: Row) -> list[_File]:
        files = [root]
        for file in files:
            for slot, onward in file.onward.items():
                values = self._anywhere if slot == _ANY_NODE else self._values[row[slot]]
                files += map(onward.__getitem__, onward.keys() & values)
        return files

    def _choose(self, scale: Scale, row: Row, score: float) -> tuple[Row, float] | None:
        taken = {self._heads[row[slot]] for slot in scale.said}
        for name, (slot,), optional in scale.choices:
            offers = self.offers[name, row[slot]]
            gain, node = next(((g, n) for g, n, _, _ in offers if self._heads[n] not in taken), (0.0, None))
            if node is None and not optional:
                return None
            if node is None or (optional and gain <= 0):
                gain, node = 0.0, self.unsaid
            taken.add(self._heads[node])
            row, score = (*row, node), score + gain
        return row, round(score, _DIGITS)

    def _offers(self, key: tuple[str, int]) -> list[Offer]:
        """The nodes that a choice offers for a given one, the best first, then the earliest."""
        name, given = key
        cases = self.scales.choices[name]
        offers = [
            Offer(score, row[cases.ends[number][1]], number, row)
            for number, match in self._matches[name].get(given, ())
            for row, score in self.scored(cases.scales[number], [match])
        ]
        return sorted(offers, key=lambda offer: (-offer.gain, offer.node))

    def _case_matches(self, name: str) -> dict[int, list[tuple[int, Row]]]:
        cases, unsaid = self.scales.choices[name], self.unsaid
        matches: dict[int, list[tuple[int, Row]]] = {}
        try:
            for number, rows in Matcher(self._matcher.index).matches(cases.steps):
                given, chosen = cases.ends[number]
                for row in rows:
                    if row[chosen] != unsaid:
                        matches.setdefault(row[given], []).append((number, row))
        except ExplosionError:
            raise ExplosionError(self._matcher.rule) from None
        return matches
