"""What a rule matches and what a draft changes, judged by the gold."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from learner.editing.drafts import Draft
from learner.editing.samples import Case
from learner.engine.solo import Solo, contest_of
from mlf.facts import Fact
from mlf.inventory import Inventory
from mlf.notation import render_fact
from mlf.rules import Interpreter, Rule, RuleSet
from mlf.rules.sorts import with_sorts
from mlf.scoring import Score, score
from treebank.errors import InputError

MOST_LISTED = 25


class Finding(NamedTuple):
    """A fact in its sentence, with the gold facts of its type on the same word where those differ."""

    case: Case
    fact: str
    tokens: list[int]
    gold: list[str]
    change: str


@dataclass
class Findings:
    """All are counted, and the first are listed."""

    count: int = 0
    first: list[Finding] = field(default_factory=list)

    def add(self, case: Case, fact: Fact, inventory: Inventory, change: str = "") -> None:
        self.count += 1
        if len(self.first) < MOST_LISTED:
            place = fact.type, fact.tokens[0]
            gold = [
                each
                for each in (case.gold.facts if case.gold else ())
                if (each.type, each.tokens[0]) == place
            ]
            instead = [] if _is_right(case, fact) else gold
            text, *others = (render_fact(each, case.sentence.forms, inventory) for each in (fact, *instead))
            self.first.append(Finding(case, text, [token for token in fact.tokens if token], others, change))


@dataclass
class Matches:
    """`outranked` are those that lose to another rule's fact, and so are never suggested."""

    right: Findings = field(default_factory=Findings)
    wrong: Findings = field(default_factory=Findings)
    unjudged: Findings = field(default_factory=Findings)
    outranked: Findings = field(default_factory=Findings)


@dataclass
class Changes:
    """The facts that are gained or lost. A right one gained or a wrong one lost is `better`."""

    before: Score = field(default_factory=Score)
    after: Score = field(default_factory=Score)
    better: Findings = field(default_factory=Findings)
    worse: Findings = field(default_factory=Findings)
    unjudged: Findings = field(default_factory=Findings)


def matches_of(rule: Rule, among: Interpreter, base: Interpreter, cases: Iterable[Case]) -> Matches:
    """`among` runs the rule and its rivals. The facts of the `base` give arguments their sorts."""
    if rule.is_veto:
        return _matches_of_veto(rule, among.rule_set, cases)
    alone, inventory, matches = Solo(rule, among.rule_set), among.rule_set.inventory, Matches()
    verdicts = {True: matches.right, False: matches.wrong, None: matches.unjudged}
    for case in cases:
        if found := [each.fact.key for each in alone.winners(case.sentence)]:
            winners = [each.fact.key for each in among.interpret(case.sentence)]
            others = [] if base is among else [fact.key for fact in _facts_before(base, case)]
            for fact in with_sorts(found, inventory, among=[*winners, *others]):
                findings = verdicts[_is_right(case, fact)] if fact.key in winners else matches.outranked
                findings.add(case, fact, inventory)
    return matches


def _matches_of_veto(veto: Rule, rule_set: RuleSet, cases: Iterable[Case]) -> Matches:
    """A veto is right where the gold has no fact that it would bar."""
    alone, inventory, matches = (
        Solo(replace(veto, weight=-veto.weight), rule_set),
        rule_set.inventory,
        Matches(),
    )
    for case in cases:
        for fact in (each.fact for each in alone.winners(case.sentence)):
            if case.gold is None or not case.gold.covered([fact]):
                findings = matches.unjudged
            else:
                taken = {contest_of(each, inventory) for each in case.gold.facts}
                findings = matches.wrong if contest_of(fact, inventory) in taken else matches.right
            findings.add(case, fact, inventory, "barred")
    return matches


def changes_of(draft: Draft, cases: Iterable[Case]) -> Changes:
    types, inventory, changes = draft.changed_types(), draft.rule_set.inventory, Changes()
    changed = interpreter_for(draft.rule_set, types)
    for case in cases:
        old = _facts_before(draft.base.interpreter, case)
        keys = [each.fact.key for each in changed.interpret(case.sentence) if each.fact.type in types]
        new = with_sorts([*keys, *(fact.key for fact in old if fact.type not in types)], inventory)
        if case.gold:
            changes.before += score([(case.gold, old)])
            changes.after += score([(case.gold, new)])
        for change, fact in _differences(old, new):
            right = _is_right(case, fact)
            judged = changes.better if right == (change == "gained") else changes.worse
            (changes.unjudged if right is None else judged).add(case, fact, inventory, change)
    return changes


def interpreter_for(rule_set: RuleSet, types: Collection[str]) -> Interpreter:
    """Runs only the rules that bear on these types. A refusal still gives their numbers in the whole set."""
    rules = (
        replace(rule, name=rule.name or str(number))
        for number, rule in enumerate(rule_set.rules, 1)
        if rule.draft or any(action.type in types for action in rule.actions)
    )
    return Interpreter(replace(rule_set, rules=tuple(rules)))


def _facts_before(base: Interpreter, case: Case) -> list[Fact]:
    with suppress(InputError):  # The draft may be what mends an explosive rule.
        return [each.fact for each in base.interpret(case.sentence)]
    return []


def _is_right(case: Case, fact: Fact) -> bool | None:
    if case.gold is None or not case.gold.covered([fact]):
        return None
    return any(each.key == fact.key for each in case.gold.facts)


def _differences(old: list[Fact], new: list[Fact]) -> Iterator[tuple[str, Fact]]:
    old_keys, new_keys = ({fact.key for fact in facts} for facts in (old, new))
    yield from (("lost", fact) for fact in old if fact.key not in new_keys)
    yield from (("gained", fact) for fact in new if fact.key not in old_keys)
