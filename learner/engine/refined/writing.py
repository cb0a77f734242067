"""Turns weights into rules: one for each way to the first argument, and a choice for each further one."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from learner.engine.refined import kernels
from learner.engine.refined.contests import Contests, Way
from learner.engine.refined.fitting import Feature, Fit
from learner.engine.refined.paths import Labels
from learner.engine.refined.reading import Atom, Words
from mlf.notation import render_fact
from mlf.rules.features import has_one_value, place_label
from mlf.rules.syntax import (
    Action,
    Choice,
    ClassName,
    Condition,
    Description,
    Relation,
    Rule,
    RuleSet,
    SharedScore,
    Test,
    Use,
    Value,
    Weighted,
)

_HOST = "h"
_LONGEST_LIST = 3
_LONGEST_WORD_LIST = 8

Weights = list[tuple[Feature, float]]


class Writer:
    """Adds what was learned for each type to the inherited rule set, under names that are still free."""

    def __init__(self, inherited: RuleSet, words: Words) -> None:
        self._inherited, self._words = inherited, words
        self._classes = dict(inherited.classes)
        self._scores = dict(inherited.scores)
        self._choices = dict(inherited.choices)
        self._rules: list[Rule] = []
        self._class_names: dict[Labels, str] = {}
        self._names = {*self._classes, *self._scores, *self._choices, *(r.name for r in inherited.rules)}
        # A class must not be called like a label, or the label would be read as the class.
        self._names |= {value for _, value in words.numbers} | {*words.tags}

    def rule_set(self) -> RuleSet:
        rules = (*self._inherited.rules, *sorted(self._rules, key=lambda rule: -(rule.support or 0)))
        return replace(
            self._inherited, rules=rules, classes=self._classes, scores=self._scores, choices=self._choices
        )

    def add(self, contests: Contests, fit: Fit) -> None:
        self._atoms = list(self._words.numbers)
        own: defaultdict[int, Weights] = defaultdict(list)
        shared: defaultdict[int, Weights] = defaultdict(list)
        for feature, weight in sorted(fit.weights.items()):
            is_own = kernels.TEMPLATES[feature.template, 0] == kernels.OWN
            (own if is_own else shared)[feature.scope].append((feature, weight))
        name = contests.type.name
        uses = {place: self._score(name, place, shared[place]) for place in range(contests.arity + 1)}
        cases: defaultdict[int, list[Rule]] = defaultdict(list)
        for number, way in sorted(enumerate(contests.ways), key=lambda pair: -fit.right[pair[0]]):
            if fit.right[number] or way.drafted:
                weights = own[number] + (shared[way.place] if way.said else [])
                case = Rule(
                    tuple(self._conditions(way, contests)),
                    (),
                    weight=round(sum(w for feature, w in weights if not feature.first), 1),
                    weighted=self._weighted(own[number], _variables(way)),
                    uses=uses[way.place] if way.said else (),
                    support=fit.right[number],
                    precision=round(fit.right[number] / fit.wins[number], 2) if fit.wins[number] else None,
                    example=self._example(name, fit.examples.get(number)),
                )
                cases[way.place].append(case)
        self._add_rules(contests, cases, uses[0])

    def _add_rules(self, contests: Contests, cases: Mapping[int, list[Rule]], host: tuple[Use, ...]) -> None:
        name, choices = contests.type.name, []
        later: list[str | None] = []
        for place in contests.places[1:]:
            later.append(_argument(place) if cases[place] else None)
            if cases[place]:
                choice = self._free(f"{name}_argument{place}")
                self._choices[choice] = Choice((_HOST, _argument(place)), tuple(cases[place]))
                choices.append(Use(choice, (_HOST, _argument(place)), place in contests.optional))
        for number, case in enumerate(cases[1], 1):
            first = (
                _argument(1) if len(case.conditions) > 1 or isinstance(case.conditions[0], Relation) else None
            )
            action = Action(name, (_HOST, first, *later)[: contests.arity + 1])
            uses = (*host, *case.uses, *choices)
            self._rules.append(
                replace(case, name=self._free(f"{name}_{number}"), actions=(action,), uses=uses)
            )

    def _score(self, fact_type: str, place: int, weights: Weights) -> tuple[Use, ...]:
        parameters = (_HOST, _argument(place)) if place else (_HOST,)
        weighted = self._weighted(weights, parameters)
        if not weighted:
            return ()
        name = self._free(f"{fact_type}_fit{place}" if place else f"{fact_type}_host")
        self._scores[name] = SharedScore(parameters, weighted)
        return (Use(name, parameters),)

    def _conditions(self, way: Way, contests: Contests) -> Iterator[Condition]:
        name, variables = contests.type.name, _variables(way)
        if way.drafted and way.said:
            yield Relation("drafted", _HOST, variables[-1], (Test("fun", (place_label(name, way.place),)),))
        elif way.drafted:
            unsaid = (Test("draft", (place_label(name, 1),), negated=True),) if contests.arity else ()
            yield Description(_HOST, (Test("draft", (name,)), *unsaid))
        else:
            tags = self._values(way.tags or contests.host_tags, f"{name}_hosts")
            yield Description(_HOST, (Test(self._words.tag, tags),))
        for step, here, there in zip(way.path, variables, variables[1:], strict=False):
            upper, lower = (there, here) if step.up else (here, there)
            yield Relation("dep", upper, lower)
            yield Description(lower, (Test("rel", self._values(step.labels, self._like(step.labels))),))

    def _like(self, labels: Labels) -> str:
        if labels in self._class_names or len(labels) <= _LONGEST_LIST:
            return ""
        return f"like_{max(labels, key=Counter(self._words.rels).__getitem__)}"

    def _values(self, labels: Labels, name: str, longest: int = _LONGEST_LIST) -> tuple[Value, ...]:
        if len(labels) <= longest:
            return labels
        if labels not in self._class_names:
            self._class_names[labels] = self._free(re.sub(r"\W", "_", name, flags=re.ASCII).capitalize())
            self._classes[self._class_names[labels]] = labels
        return (ClassName(self._class_names[labels]),)

    def _weighted(self, weights: Weights, variables: tuple[str, ...]) -> tuple[Weighted, ...]:
        """The heaviest first. Values of one feature that weigh the same are written as one condition."""
        lists: defaultdict[tuple[float, str, str, str, tuple[Condition, ...]], list[str]] = defaultdict(list)
        for feature, weight in weights:
            if feature.first:
                atoms = self._atoms[feature.first], self._atoms[feature.second]
                pair = zip(kernels.TEMPLATES[feature.template, 1:], atoms, strict=True)
                (first, (name, value)), (second, other) = sorted(pair, key=_listed_first)
                rest = self._condition(_variable(second, variables), other, variables)
                apart = "" if first != kernels.LINK and has_one_value(name) else value
                lists[weight, _variable(first, variables), name, apart, rest].append(value)
        weighted = []
        for (weight, variable, name, _, rest), values in lists.items():
            condition = self._condition(variable, (name, values[0]), variables)
            if len(values) > 1:
                listed = self._values(tuple(sorted(values)), f"like_{values[0]}", _LONGEST_WORD_LIST)
                condition = (Description(variable, (Test(name, listed),)),)
            weighted.append(Weighted(weight, condition + rest))
        return tuple(sorted(weighted, key=lambda term: -abs(term.weight)))

    def _condition(self, variable: str, atom: Atom, variables: tuple[str, ...]) -> tuple[Condition, ...]:
        (name, value), argument = atom, variables[-1]
        match name:
            case "":
                return ()
            case "before":
                return (Relation("before", _HOST, argument),)
            case "after":
                return (Relation("before", argument, _HOST),)
            case "near":
                return (Relation("near", _HOST, argument, distance=int(value)),)
            case "drafted":
                return (Relation("drafted", _HOST, argument, (Test("fun", (value,)),)),)
        return (Description(variable, (Test(name, (value,)),)),)

    def _example(self, fact_type: str, tokens: tuple[int, ...] | None) -> str:
        if tokens is None:
            return ""
        number = self._words.sentence_of[tokens[0]]
        mlf, offset = self._words.examples[number][1], self._words.offsets[number]
        said = _said(token and token - offset for token in tokens)
        fact = next(fact for fact in mlf.facts if fact.type == fact_type and _said(fact.tokens) == said)
        context = " ".join(mlf.forms[max(min(said) - 3, 0) : max(said) + 2])
        return f"{context}: {render_fact(fact, mlf.forms, self._inherited.inventory)}"

    def _free(self, name: str) -> str:
        while name in self._names:
            name += "_"
        self._names.add(name)
        return name


def _listed_first(condition: tuple[int, Atom]) -> tuple[bool, bool, bool]:
    """Of a pair of conditions, the one whose values make the longer lists."""
    column, (name, _) = condition
    return not name, column == kernels.LINK or not has_one_value(name), not name.endswith("lemma")


def _said(tokens: Iterable[int]) -> list[int]:
    return [token for token in tokens if token]


def _argument(place: int) -> str:
    return f"a{place}"


def _variables(way: Way) -> tuple[str, ...]:
    """Those of the words on the way, from the host to the argument."""
    return (_HOST, *(f"x{step}" for step in range(1, len(way.path))), _argument(way.place))


def _variable(column: int, variables: tuple[str, ...]) -> str:
    if column in (kernels.SECOND, kernels.SECOND_CORE, kernels.LAST_BUT_ONE):
        return variables[-2 if column == kernels.LAST_BUT_ONE else 1]
    return variables[-1] if column in (kernels.ARGUMENT, kernels.ARGUMENT_CORE) else _HOST
