"""Orders conditions into the steps of a match.

A partial match is a row of nodes, one slot for each variable in order of binding. Each step binds the
variable that promises the fewest candidates, so that matching follows the tree from the rarest node.
Steps name slots, not variables: rules that begin alike get equal steps, and share them.
"""

import fnmatch
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from mlf.rules.expansion import Choice, Part, Scope, expand
from mlf.rules.index import Link, Memo, NodeTest, ValueTest
from mlf.rules.relations import RELATIONS
from mlf.rules.syntax import (
    ClassName,
    Conjunction,
    Description,
    Pattern,
    Relation,
    RuleSet,
    Test,
    Value,
    Wildcard,
)

_NODES = 30
_SHARE_PASSING = {"word": 0.02, "lower": 0.02, "lemma": 0.02, "kind": 0.5}
_USUAL_SHARE = 0.2


@dataclass(frozen=True, slots=True)
class Bind:
    """Adds a slot for each node that passes the test, is linked to earlier slots, and differs from others."""

    test: NodeTest
    links: tuple[tuple[Link, int], ...]
    apart: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Check:
    """Keeps the rows whose node in the slot passes the test."""

    slot: int
    test: NodeTest


@dataclass(frozen=True, slots=True)
class CheckLink:
    """Keeps the rows in which two slots are linked."""

    link: Link
    source: int
    target: int


@dataclass(frozen=True, slots=True)
class Exclude:
    """Keeps the rows that the steps cannot continue."""

    steps: tuple["Step", ...]


class Branch(NamedTuple):
    """`keep` lists the slots to add to the row afterwards, with None for an unsaid one."""

    steps: tuple["Step", ...]
    keep: tuple[int | None, ...]


@dataclass(frozen=True, slots=True)
class Choose:
    """Continues by every branch or, if `optional`, by the first that can."""

    branches: tuple[Branch, ...]
    optional: bool


Step = Bind | Check | CheckLink | Exclude | Choose


@dataclass(frozen=True, slots=True, eq=False)
class Plan:
    steps: tuple[Step, ...]
    slots: dict[str, int]


class Planner:
    """Plans the conditions of one rule set."""

    def __init__(self, rule_set: RuleSet) -> None:
        self._patterns = rule_set.patterns
        self._classes: dict[str, set[str | Wildcard]] = {}
        for name, values in rule_set.classes.items():
            self._classes[name] = self._written_out(values)
        self.node_tests: Memo[frozenset[Test], NodeTest] = Memo(self._node_test)
        self._links: Memo[tuple[str, tuple[Test, ...], int, bool], Link] = Memo(self._link)

    def plan(self, conditions: Conjunction, outer: Sequence[str] = ()) -> Plan:
        """The steps that continue rows in which the `outer` variables are bound."""
        scope = expand(conditions, self._patterns, outer)
        slots = {variable: slot for slot, variable in enumerate(outer)}
        return Plan(self._steps(scope.parts, scope, slots), slots)

    def _steps(self, parts: Sequence[Part], scope: Scope, slots: dict[str, int]) -> tuple[Step, ...]:
        """Plain conditions are ordered freely between choices. Adds the new variables to `slots`."""
        steps: list[Step] = []
        negations = [part for part in parts if isinstance(part, Scope)]
        plain: list[Description | Relation] = []
        for part in (*parts, None):
            if isinstance(part, Description | Relation):
                plain.append(part)
            elif not isinstance(part, Scope):
                steps += self._joined(plain, scope, slots)
                plain = []
                for negation in [negation for negation in negations if negation.outer <= slots.keys()]:
                    steps.append(Exclude(self._steps(negation.parts, negation, dict(slots))))
                    negations.remove(negation)
                if part:
                    steps.append(self._choose(part, scope, slots))
        return tuple(steps)

    def _choose(self, choice: Choice, scope: Scope, slots: dict[str, int]) -> Choose:
        new = [variable for variable in choice.exported if variable not in slots]
        branches = []
        for parts in choice.branches:
            own = dict(slots)
            branches.append(Branch(self._steps(parts, scope, own), tuple(map(own.get, new))))
        slots |= {variable: slot for slot, variable in enumerate(new, len(slots))}
        return Choose(tuple(branches), choice.optional)

    def _joined(
        self, plain: Sequence[Description | Relation], scope: Scope, slots: dict[str, int]
    ) -> Iterator[Step]:
        tests, relations = _by_variable(plain)
        for variable, own in tests.items():
            if variable in slots and (own or not relations[variable]):
                yield Check(slots[variable], self.node_tests[frozenset(own)])
        shares = {variable: _share(own) for variable, own in tests.items() if variable not in slots}
        reach = dict.fromkeys(shares, float(_NODES))
        pending = [part for part in plain if isinstance(part, Relation)]
        newly_bound = [variable for variable in tests if variable in slots]
        while True:
            for relation in [r for r in pending if r.source in slots and r.target in slots]:
                pending.remove(relation)
                yield CheckLink(self._follow(relation, False), slots[relation.source], slots[relation.target])
            for bound in newly_bound:
                for relation in relations[bound]:
                    _narrow(reach, relation, bound)
            if not reach:
                return
            variable = min(reach, key=lambda candidate: reach[candidate] * shares[candidate])
            joining = [r for r in relations[variable] if r.source in slots or r.target in slots]
            links = tuple(self._link_to(variable, relation, slots) for relation in joining)
            apart = tuple(slot for other, slot in slots.items() if scope.apart(variable, other))
            yield Bind(self.node_tests[frozenset(tests[variable])], links, apart)
            for relation in joining:
                pending.remove(relation)
            slots[variable], newly_bound = len(slots), [variable]
            del reach[variable]

    def _link_to(self, variable: str, relation: Relation, slots: dict[str, int]) -> tuple[Link, int]:
        backwards = relation.source == variable
        return self._follow(relation, backwards), slots[relation.target if backwards else relation.source]

    def _follow(self, relation: Relation, backwards: bool) -> Link:
        return self._links[relation.name, relation.via, relation.distance, backwards]

    def _link(self, key: tuple[str, tuple[Test, ...], int, bool]) -> Link:
        name, via, distance, backwards = key
        forwards = self._links[name, via, distance, False] if backwards else None
        return Link(name, self.node_tests[frozenset(via)], distance, forwards)

    def _node_test(self, tests: frozenset[Test]) -> NodeTest:
        return NodeTest(tuple(map(self._value_test, tests)))

    def _value_test(self, test: Test) -> ValueTest:
        values = self._written_out(test.values)
        fold = str.lower if test.feature.endswith(("lower", "ending")) else str
        literals = frozenset(fold(value) for value in values if isinstance(value, str))
        # fnmatch escapes the text and matches in atomic groups, so no wildcard can backtrack without end.
        wildcards = "|".join(fnmatch.translate(fold(v.text)) for v in values if isinstance(v, Wildcard))
        return ValueTest(test.feature, literals, re.compile(wildcards) if wildcards else None, test.negated)

    def _written_out(self, values: Iterable[Value]) -> set[str | Wildcard]:
        written: set[str | Wildcard] = set()
        for value in values:
            written |= self._classes[value.name] if isinstance(value, ClassName) else {value}
        return written


def plan_rules(rule_set: RuleSet) -> tuple[Planner, tuple[Plan, ...]]:
    """The planner and each rule's plan. They are cached, since all folds of learning share draft rules."""
    conditions = tuple(rule.conditions for rule in rule_set.rules)
    return _planned(conditions, tuple(rule_set.classes.items()), tuple(rule_set.patterns.items()))


@lru_cache(maxsize=4)
def _planned(
    conditions: tuple[Conjunction, ...],
    classes: tuple[tuple[str, tuple[Value, ...]], ...],
    patterns: tuple[tuple[str, Pattern], ...],
) -> tuple[Planner, tuple[Plan, ...]]:
    planner = Planner(RuleSet(classes=dict(classes), patterns=dict(patterns)))
    return planner, tuple(map(planner.plan, conditions))


def _by_variable(
    plain: Iterable[Description | Relation],
) -> tuple[dict[str, list[Test]], dict[str, list[Relation]]]:
    tests: dict[str, list[Test]] = {}
    relations: dict[str, list[Relation]] = {}
    for part in plain:
        if isinstance(part, Description):
            tests.setdefault(part.variable, []).extend(part.tests)
            relations.setdefault(part.variable, [])
        else:
            for variable in dict.fromkeys((part.source, part.target)):
                tests.setdefault(variable, [])
                relations.setdefault(variable, []).append(part)
    return tests, relations


def _share(tests: Iterable[Test]) -> float:
    """A guess at the share of nodes that pass."""
    return min((_SHARE_PASSING.get(t.feature, _USUAL_SHARE) for t in tests if not t.negated), default=1.0)


def _narrow(reach: dict[str, float], relation: Relation, bound: str) -> None:
    """Notes how few candidates the relation's other variable has, now that one end is bound."""
    kind = RELATIONS[relation.name]
    other, candidates = (
        (relation.target, kind.down) if relation.source == bound else (relation.source, kind.up)
    )
    if other in reach:
        reach[other] = min(reach[other], candidates)
