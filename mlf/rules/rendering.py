"""From rules to text that parses to the same rules."""

import re
from collections.abc import Iterable

from mlf import declarations
from mlf.declarations import quote
from mlf.inventory import DEFAULT_INVENTORY, FactType, Inventory, Layout
from mlf.rules.syntax import (
    Action,
    Call,
    Choice,
    ClassName,
    Condition,
    Conjunction,
    Description,
    Either,
    Maybe,
    Not,
    Pattern,
    Relation,
    Rule,
    RuleSet,
    SharedScore,
    Test,
    Use,
    Value,
    Weighted,
    Wildcard,
)

_WIDTH = 100


def render(rule_set: RuleSet) -> str:
    """Scores and choices are long, so they come last, after the rules that use them."""
    classes = rule_set.classes.items()
    drafts = [rule for rule in rule_set.rules if rule.draft and rule_set.revised]
    others = [rule for rule in rule_set.rules if not (rule.draft and rule_set.revised)]
    revised = [rule_set.inventory[name].label for name in rule_set.revised]
    blocks = [
        "\n".join(f"% {line}".rstrip() for line in rule_set.comment.splitlines()),
        "\n".join(map(declarations.render, declarations.beyond_default(rule_set.inventory))),
        "\n".join(f"class {name} = [{', '.join(map(_value, values))}]." for name, values in classes),
        *(_pattern(name, pattern) for name, pattern in rule_set.patterns.items()),
        *(render_rule(rule, rule_set.inventory) for rule in drafts),
        f"revise {', '.join(revised)}." if rule_set.revised else "",
        *(render_rule(rule, rule_set.inventory) for rule in others),
        *(_choice(name, choice) for name, choice in rule_set.choices.items()),
        *(_score(name, score) for name, score in rule_set.scores.items()),
    ]
    return "\n".join(f"{block}\n" for block in blocks if block)


def render_rule(rule: Rule, inventory: Inventory = DEFAULT_INVENTORY) -> str:
    lines = [
        _heading(rule),
        *_wrapped(map(_condition, rule.conditions)),
        "==> " + ", ".join(render_action(action, inventory[action.type]) for action in rule.actions),
        *_terms(rule.weighted, rule.uses),
    ]
    return "\n".join(filter(None, lines)) + "."


def _terms(weighted: Iterable[Weighted], uses: Iterable[Use] = ()) -> list[str]:
    return [
        *(f"  + {'optional ' * use.optional}{use.name}({','.join(use.arguments)})" for use in uses),
        *(f"  {_number(part.weight, '+')} if {render_conditions(part.conditions)}" for part in weighted),
    ]


def _score(name: str, score: SharedScore) -> str:
    return "\n".join([f"score {name}({','.join(score.parameters)}):", *_terms(score.weighted)]) + "."


def _choice(name: str, choice: Choice) -> str:
    cases = (
        filter(
            None,
            [_heading(case), *_wrapped(map(_condition, case.conditions)), *_terms(case.weighted, case.uses)],
        )
        for case in choice.cases
    )
    body = "\n  | ".join("\n    ".join(lines) for lines in cases)
    return f"choice {name}({','.join(choice.parameters)}) =\n    {body}."


def render_action(action: Action, fact_type: FactType) -> str:
    first, *others = (variable or "_" for variable in action.variables)
    if fact_type.layout is Layout.PLAIN:
        return f"{fact_type.label}({','.join([first, *others])})"
    return f"{fact_type.label}({first},[{','.join(others)}])"


def _heading(rule: Rule) -> str:
    settings = {
        "weight": rule.weight != 1 and _number(rule.weight),
        "support": rule.support is not None and str(rule.support),
        "precision": rule.precision is not None and _number(rule.precision),
        "example": rule.example and quote(rule.example),
    }
    given = ", ".join(f"{key}: {value}" for key, value in settings.items() if value)
    name = rule.name if re.fullmatch(r"[\w-]*", rule.name) else quote(rule.name)
    words = [word for word in (name, given and f"({given})") if word]
    return f"rule {' '.join(words)}:" if words else ""


def _number(number: float, sign: str = "") -> str:
    return format(float(number), sign).removesuffix(".0")


def _wrapped(conditions: Iterable[str]) -> list[str]:
    lines: list[str] = []
    for condition in conditions:
        if lines and len(lines[-1]) + len(condition) < _WIDTH:
            lines[-1] += f" & {condition}"
        else:
            lines.append(f"& {condition}" if lines else condition)
    return lines


def _pattern(name: str, pattern: Pattern) -> str:
    body = _alternatives(pattern.conditions, "\n  | ")
    return f"pattern {name}({','.join(pattern.parameters)}) =\n    {body}."


def _alternatives(conditions: Conjunction, separator: str = " | ") -> str:
    """Conditions in a place where alternatives need no brackets."""
    if len(conditions) == 1 and isinstance(conditions[0], Either):
        return separator.join(map(render_conditions, conditions[0].branches))
    return render_conditions(conditions)


def render_conditions(conditions: Conjunction) -> str:
    return " & ".join(map(_condition, conditions))


def _condition(condition: Condition) -> str:
    match condition:
        case Description():
            return f"{condition.variable} = {_tests(condition.tests)}"
        case Relation():
            return f"{condition.name}({condition.source},{condition.target}{_third_place(condition)})"
        case Call():
            return f"{condition.name}({','.join(condition.arguments)})"
        case Not():
            return f"not({_alternatives(condition.conditions)})"
        case Either():
            return f"({_alternatives((condition,))})"
        case Maybe():
            return f"optional({' else '.join(map(_alternatives, condition.branches))})"


def _third_place(relation: Relation) -> str:
    if relation.name == "near":
        return f",{relation.distance}"
    return f",{_tests(relation.via)}" if relation.via else ""


def _tests(tests: tuple[Test, ...]) -> str:
    return f"[{', '.join(map(_test, tests))}]"


def _test(test: Test) -> str:
    return f"{test.feature}{' !=' if test.negated else ':'} {'|'.join(map(_value, test.values))}"


def _value(value: Value) -> str:
    match value:
        case ClassName():
            return value.name
        case Wildcard():
            return f"~{quote(value.text)}"
        case _:
            return quote(value)
