"""Writes patterns out, and settles which variables are local and which must bind different nodes.

>>> from mlf.rules.parsing import parse_query
>>> rule_set = parse_query("pattern verb(s,v) = idom(s,vp) & head(vp,v). verb(a,b)")
>>> scope = expand(rule_set.rules[0].conditions, rule_set.patterns)
>>> [(part.name, part.source, part.target) for part in scope.parts]
[('idom', 'a', 'vp#1'), ('head', 'vp#1', 'b')]
>>> scope.apart("a", "vp#1"), scope.apart("vp#1", "b")
(True, False)
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from itertools import count

from mlf.rules.relations import RELATIONS
from mlf.rules.syntax import (
    Call,
    Conjunction,
    Description,
    Either,
    Maybe,
    Not,
    Pattern,
    Relation,
    variables,
)


@dataclass(frozen=True, slots=True)
class Choice:
    """Alternatives or an optional part. Only the `exported` variables are seen after it."""

    branches: tuple[tuple["Part", ...], ...]
    optional: bool
    exported: tuple[str, ...]


@dataclass(slots=True)
class Scope:
    """A rule's conditions or a weighted one; as a part of another scope, a negation.

    `outer` holds the variables that are bound outside. Each of `groups` holds variables that were written
    together, and `linked` gives a variable those that may share its node.
    """

    outer: frozenset[str]
    parts: tuple["Part", ...] = ()
    groups: list[set[str]] = field(default_factory=list)
    linked: dict[str, set[str]] = field(default_factory=dict)

    def link(self, first: str, second: str) -> None:
        joined = self.linked.get(first, {first}) | self.linked.get(second, {second})
        self.linked |= dict.fromkeys(joined, joined)

    def apart(self, first: str, second: str) -> bool:
        if second in self.linked.get(first, ()):
            return False
        return any(first in group and second in group for group in self.groups)


Part = Description | Relation | Choice | Scope
_Naming = Callable[[str], str]


def expand(conditions: Conjunction, patterns: Mapping[str, Pattern], outer: Iterable[str] = ()) -> Scope:
    return _Expansion(patterns).scope(conditions, str, frozenset(outer))


class _Expansion:
    """In these methods `name` gives the variable that a written name stands for."""

    def __init__(self, patterns: Mapping[str, Pattern]) -> None:
        self._patterns = patterns
        self._calls = count(1)

    def scope(self, conditions: Conjunction, name: _Naming, visible: Set[str]) -> Scope:
        outer = frozenset(map(name, variables(conditions, negated=True))) & visible
        scope = Scope(outer, groups=[{*outer, *map(name, variables(conditions))}])
        scope.parts = tuple(self._parts(conditions, name, scope, outer, outer))
        return scope

    def _parts(
        self, conditions: Conjunction, name: _Naming, scope: Scope, left: Set[str], around: Set[str]
    ) -> Iterator[Part]:
        """`left` holds the variables bound before these conditions, `around` all those mentioned outside."""
        here = set(map(name, variables(conditions)))
        for place, condition in enumerate(conditions):
            match condition:
                case Description():
                    yield Description(name(condition.variable), condition.tests)
                case Relation():
                    source, target = name(condition.source), name(condition.target)
                    if RELATIONS[condition.name].reflexive:
                        scope.link(source, target)
                    yield Relation(condition.name, source, target, condition.via, condition.distance)
                case Not():
                    negation = self.scope(condition.conditions, name, here | around)
                    yield from map(Description, sorted(negation.outer - here - left))
                    yield negation
                case _:
                    before = {*left, *map(name, variables(conditions[:place]))}
                    beside = {*around, *before, *map(name, variables(conditions[place + 1 :]))}
                    if isinstance(condition, Call):
                        yield from self._call(condition, name, scope, before)
                    else:
                        exported = map(name, variables([condition]))
                        yield self._choice(condition, name, scope, before, beside, exported)

    def _choice(
        self,
        group: Either | Maybe,
        name: _Naming,
        scope: Scope,
        left: Set[str],
        around: Set[str],
        exported: Iterable[str],
    ) -> Choice:
        branches = tuple(tuple(self._parts(branch, name, scope, left, around)) for branch in group.branches)
        mentioned = map(name, variables([group], negated=True))
        seen = dict.fromkeys([*exported, *(variable for variable in mentioned if variable in around)])
        return Choice(branches, isinstance(group, Maybe), tuple(seen))

    def _call(self, call: Call, caller_name: _Naming, scope: Scope, left: Set[str]) -> Iterable[Part]:
        pattern, number = self._patterns[call.name], next(self._calls)
        arguments = dict(zip(pattern.parameters, map(caller_name, call.arguments), strict=True))

        def name(variable: str) -> str:
            return arguments.get(variable) or f"{variable}#{number}"

        around = set(arguments.values())
        scope.groups.append({*around, *map(name, variables(pattern.conditions))})
        match pattern.conditions:
            case (Either() as alternatives,):
                return [self._choice(alternatives, name, scope, left, around, ())]
            case conditions:
                return self._parts(conditions, name, scope, left, around)
