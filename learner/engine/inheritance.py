"""What a learner keeps of the rule set that it starts from.

Hand-written rules always stay. Learned rules are replaced, so that they never pile up, unless they rest on
far more gold than there is now: then relearning them would lose what they know.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from learner.engine.examples import Example
from mlf.inventory import Inventory
from mlf.rules.syntax import (
    ClassName,
    Condition,
    Description,
    Either,
    Maybe,
    Not,
    Relation,
    Rule,
    RuleSet,
    Test,
)

_FAR_MORE = 2


def inherited(start: RuleSet | None, examples: Sequence[Example], inventory: Inventory) -> RuleSet:
    if start is None:
        return RuleSet(inventory=inventory)
    gold = Counter(fact.type for _, mlf in examples for fact in mlf.covered(mlf.facts))
    support: Counter[tuple[str, bool]] = Counter()
    for rule in start.rules:
        for action in rule.actions:
            support[action.type, rule.draft] += rule.support or 0

    def outweighs_gold(rule: Rule) -> bool:
        return any(support[a.type, rule.draft] > _FAR_MORE * gold[a.type] for a in rule.actions)

    rules = tuple(rule for rule in start.rules if rule.support is None or outweighs_gold(rule))
    revising = {a.type for rule in rules if rule.support is not None and not rule.draft for a in rule.actions}
    revised = tuple(name for name in start.revised if name in revising)
    kept = replace(start, rules=rules, inventory={**start.inventory, **inventory}, revised=revised, file="")
    return without_unused(kept)


def without_unused(rule_set: RuleSet) -> RuleSet:
    """Without the choices, scores and classes that no rule or pattern needs."""
    used = {use.name for rule in rule_set.rules for use in rule.uses}
    choices = {name: choice for name, choice in rule_set.choices.items() if name in used}
    rules = [*rule_set.rules, *(case for choice in choices.values() for case in choice.cases)]
    used = {use.name for rule in rules for use in rule.uses}
    scores = {name: score for name, score in rule_set.scores.items() if name in used}
    bodies = [
        *(rule.conditions for rule in rules),
        *(pattern.conditions for pattern in rule_set.patterns.values()),
        *(term.conditions for rule in rules for term in rule.weighted),
        *(term.conditions for score in scores.values() for term in score.weighted),
    ]
    needed = {name for body in bodies for name in _class_names(body)}
    for name, values in reversed(list(rule_set.classes.items())):
        if name in needed:
            needed |= {value.name for value in values if isinstance(value, ClassName)}
    classes = {name: values for name, values in rule_set.classes.items() if name in needed}
    return replace(rule_set, classes=classes, scores=scores, choices=choices)


def consults_draft(rule: Rule) -> bool:
    return any(
        (isinstance(condition, Relation) and condition.name == "drafted")
        or any(test.feature.endswith("draft") for test in _tests(condition))
        for condition in _ungrouped(rule.conditions)
    )


def _class_names(conditions: Iterable[Condition]) -> Iterator[str]:
    values = (value for each in _ungrouped(conditions) for test in _tests(each) for value in test.values)
    return (value.name for value in values if isinstance(value, ClassName))


def _tests(condition: Description | Relation) -> tuple[Test, ...]:
    return condition.tests if isinstance(condition, Description) else condition.via


def _ungrouped(conditions: Iterable[Condition]) -> Iterator[Description | Relation]:
    for condition in conditions:
        match condition:
            case Description() | Relation():
                yield condition
            case Not():
                yield from _ungrouped(condition.conditions)
            case Either() | Maybe():
                for branch in condition.branches:
                    yield from _ungrouped(branch)
