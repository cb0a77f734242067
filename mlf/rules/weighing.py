"""Scores a rule's matches by its weighted conditions.

A learned rule set has tens of thousands, of which few can hold in any one sentence. So a rule's are planned
only when it first matches, and each is filed under a value that the sentence must have for it to hold.
"""

from collections.abc import Iterator
from typing import NamedTuple

from mlf.rules.index import Memo, NodeTest, SentenceIndex
from mlf.rules.matching import Matcher, Row
from mlf.rules.planning import Bind, Check, Plan, Planner, Step
from mlf.rules.syntax import Conjunction, Rule, variables

# Sums are rounded so that 0.1 + 0.2 - 0.3 is not above 0, and the order of adding decides no tie.
_DIGITS = 9
_RAREST_FIRST = ("word", "lower", "lemma", "morph", "fun", "cat", "upos", "kind")


class _Term(NamedTuple):
    """A weighted condition: tests of single slots, then steps that start from a row of the `slots` alone."""

    weight: float
    checks: tuple[tuple[int, NodeTest], ...]
    slots: tuple[int, ...]
    steps: tuple[Step, ...]


class _Terms(NamedTuple):
    always: list[_Term]
    by_value: dict[str, dict[str, list[_Term]]]

    def possible(self, index: SentenceIndex) -> Iterator[_Term]:
        yield from self.always
        for feature, terms in self.by_value.items():
            for value in sorted(terms.keys() & index.having[feature].keys()):
                yield from terms[value]


class Scales:
    """Weighs the matches of the rules of one rule set."""

    def __init__(self, rules: tuple[Rule, ...], plans: list[Plan], planner: Planner) -> None:
        self._rules = rules
        self._plans = plans
        self._terms = Memo(self._file_terms)
        self._term_plans: Memo[tuple[Conjunction, tuple[str, ...]], Plan] = Memo(
            lambda key: planner.plan(*key)
        )

    def scores(self, number: int, rows: list[Row], matcher: Matcher) -> list[float]:
        rule = self._rules[number]
        scores = [float(rule.weight)] * len(rows)
        if not rule.weighted:
            return scores
        passing = matcher.index.passing
        for weight, checks, slots, steps in self._terms[number].possible(matcher.index):
            for place, row in enumerate(rows):
                for slot, test in checks:
                    if not passing[test] >> row[slot] & 1:
                        break
                else:
                    if not steps or matcher.run(steps, [tuple([row[slot] for slot in slots])]):
                        scores[place] += weight
        return [round(score, _DIGITS) for score in scores]

    def _file_terms(self, number: int) -> _Terms:
        rule, rule_slots = self._rules[number], self._plans[number].slots
        terms = _Terms([], {})
        for weighted in rule.weighted:
            outer = tuple(name for name in variables(weighted.conditions, negated=True) if name in rule_slots)
            steps = self._term_plans[weighted.conditions, outer].steps
            term = _term(weighted.weight, steps, tuple(rule_slots[name] for name in outer))
            if needed := _needed_value(steps):
                feature, value = needed
                terms.by_value.setdefault(feature, {}).setdefault(value, []).append(term)
            else:
                terms.always.append(term)
        return terms


def _term(weight: float, steps: tuple[Step, ...], slots: tuple[int, ...]) -> _Term:
    checks = []
    while steps and isinstance(step := steps[0], Check):
        checks.append((slots[step.slot], step.test))
        steps = steps[1:]
    return _Term(weight, tuple(checks), slots, steps)


def _needed_value(steps: tuple[Step, ...]) -> tuple[str, str] | None:
    """A feature and a value of it without which the steps cannot succeed."""
    needed = [
        (test.feature, *test.literals)
        for step in steps
        if isinstance(step, Bind | Check)
        for test in step.test.tests
        if len(test.literals) == 1 and not test.wildcards and not test.negated
    ]
    rarest = min(needed, key=lambda pair: _RAREST_FIRST.index(pair[0]), default=None)
    return (rarest[0], rarest[1]) if rarest else None
