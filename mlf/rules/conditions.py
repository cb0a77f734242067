"""Builds conditions, classes and patterns as the parser reads them, and checks their meaning.

Each public method is called by lark with the parts of the grammar rule of the same name.
"""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple

from lark import Token

from mlf.declarations import unquote
from mlf.inventory import Inventory, called
from mlf.rules.features import KINDS
from mlf.rules.relations import RELATIONS
from mlf.rules.syntax import (
    FEATURES,
    NEIGHBOURS,
    Call,
    ClassName,
    Condition,
    Conjunction,
    Description,
    Either,
    Maybe,
    Not,
    Pattern,
    Relation,
    Test,
    Value,
    Wildcard,
    variables,
)
from treebank.errors import InputError

MAX_DEPTH = 20
MAX_CONDITIONS = 5000
MAX_VARIABLES = 200


class Phrase(NamedTuple):
    """Conditions as read: where they begin, how deep they nest, and how many with patterns written out."""

    conditions: Conjunction
    start: Token
    depth: int = 0
    size: int = 1


class ConditionBuilder:
    def __init__(self, text: str, file: str, inventory: Inventory) -> None:
        self.inventory = dict(inventory)
        self.text = text
        self.file = file
        self.classes: dict[str, tuple[Value, ...]] = {}
        self.patterns: dict[str, Pattern] = {}
        self._bodies: dict[str, Phrase] = {}
        self._brief: dict[str, Conjunction] = {}
        self._literals: set[str] = set()
        self._last_pattern = ""

    def error(self, cause: str, line: int | None, column: int | None) -> InputError:
        text = self.text.split("\n")[(line or 1) - 1].expandtabs(1).rstrip()
        return InputError(cause, file=self.file, line=line or 1, column=column or 1, text=text)

    def fault(self, token: Token, cause: str) -> InputError:
        return self.error(cause, token.line, token.column)

    def unknown(self, token: Token, what: str, known: Iterable[str], advice: str = "") -> InputError:
        close = get_close_matches(token, list(known), n=1, cutoff=0.7)
        advice = f"did you mean {close[0]!r}?" if close else advice or f"there are {', '.join(known)}"
        return self.fault(token, f"unknown {what} {str(token)!r}; {advice}")

    def wildcard(self, text: Token) -> Wildcard:
        return Wildcard(unquote(text))

    def label_class(self, name: Token, *members: Token | Wildcard) -> None:
        if name in self.classes:
            raise self.fault(name, f"the class {name} is declared twice")
        if name in self._literals:
            raise self.fault(name, f"the class {name} must be declared before it is used")
        self.classes[name.value] = tuple(self._read_value(member, "") for member in members)

    def test(self, feature: Token, operator: Token, *values: Token | Wildcard) -> Test:
        neighbour, _, own = feature.rpartition(".")
        if neighbour and neighbour not in NEIGHBOURS:
            raise self.unknown(feature.update(value=neighbour), "neighbour", NEIGHBOURS)
        if own not in FEATURES:
            raise self.unknown(feature.update(value=own), "feature", FEATURES)
        test = Test(
            feature.value, tuple([self._read_value(v, feature.value) for v in values]), operator == "!="
        )
        if own == "kind" and any(isinstance(v, str) and v not in KINDS for v in test.values):
            raise self.fault(feature, f"a kind is one of {', '.join(KINDS)}")
        return self._by_first_names(test) if own == "draft" else test

    def _by_first_names(self, test: Test) -> Test:
        """A test of the draft's types, as in `evt` and `evt/2`, under the names that facts hold."""

        def stored(value: str) -> str:
            name, *place = value.partition("/")
            fact_type = called(self.inventory, name)
            return "".join([fact_type.name, *place]) if fact_type else value

        values = tuple(stored(each) if isinstance(each, str) else each for each in test.values)
        return Test(test.feature, values, test.negated)

    def _read_value(self, token: Token | Wildcard, feature: str) -> Value:
        if isinstance(token, Wildcard):
            return token
        if token.type == "STRING":
            return self._resolved(unquote(token), may_be_class=feature == "cat")
        return self._resolved(token.value, may_be_class=True)

    def _resolved(self, text: str, *, may_be_class: bool) -> Value:
        if may_be_class:
            if text in self.classes:
                return ClassName(text)
            self._literals.add(text)
        return text

    def tests(self, *tests: Test) -> tuple[Test, ...]:
        return tests

    def description(self, name: Token, tests: tuple[Test, ...]) -> Phrase:
        return Phrase((Description(self._variable(name), tests),), name)

    def brief_description(self, text: Token) -> Phrase:
        if text not in self._brief:
            variable, _, feature, value = text.split(" ", 3)
            feature = feature[1:-1]
            test = Test(feature, (self._resolved(value[1:-2], may_be_class=feature == "cat"),))
            test = self._by_first_names(test) if feature.endswith("draft") else test
            self._brief[text.value] = (Description(variable, (test,)),)
        return Phrase(self._brief[text], text)

    def brief_relation(self, text: Token) -> Phrase:
        if text not in self._brief:
            name, _, ends = text[:-1].partition("(")
            source, target = ends.split(",")
            self._brief[text.value] = (Relation(name, source, target),)
        return Phrase(self._brief[text], text)

    def nodes(self, *nodes: Token | Phrase) -> list[Token | Phrase]:
        return list(nodes)

    def predicate(self, name: Token, *arguments: Any) -> Phrase:
        if name in RELATIONS:
            return self._relation(name, arguments)
        if name not in self.patterns:
            if name == self._last_pattern:
                raise self.fault(
                    name, f"the pattern {name} uses itself; for a repeated step use chain or dom"
                )
            advice = "a pattern is declared before its use, and actions come after '==>'"
            raise self.unknown(name, "relation or pattern", [*RELATIONS, *self.patterns], advice)
        parameters, body = self.patterns[name].parameters, self._bodies[name]
        if len(arguments) != len(parameters) or not all(map(_is_node, arguments)):
            raise self.fault(name, f"this pattern is written {name}({','.join(parameters)})")
        call = Call(name.value, tuple(map(self._variable, arguments)))
        described = _described(arguments)
        return self._group((call, *described), name, [body], len(described))

    def _relation(self, name: Token, arguments: Sequence[Any]) -> Phrase:
        source, *others = arguments
        targets = others[0] if others and isinstance(others[0], list) else others[:1]
        third = _third_place(others[1:])
        forms = RELATIONS[name].forms
        if not targets or not all(map(_is_node, [source, *targets])) or third not in forms:
            spellings = " or ".join(f"{name}(a,b{form})" for form in forms)
            raise self.fault(name, f"this relation is written {spellings}")
        via = others[1] if third == ",[…]" else ()
        if name in ("sec", "drafted") and any(test.feature != "fun" for test in via):
            edge = "a secondary edge" if name == "sec" else "a place in the draft"
            raise self.fault(name, f"{edge} has only the feature fun")
        via = tuple(map(self._by_first_names, via)) if name == "drafted" else via
        distance = int(others[1]) if third == ",3" else 0
        conditions: list[Condition] = _described([source])
        for target in targets:
            ends = self._variable(source), self._variable(target)
            conditions += Relation(name.value, *ends, via, distance), *_described([target])
        return Phrase(tuple(conditions), name, 0, len(conditions))

    def _variable(self, node: Token | Phrase) -> str:
        name = node.start if isinstance(node, Phrase) else node
        if name == "_":
            raise self.fault(name, "'_' stands only in actions; give this node a name")
        return str(name.value)

    def conjunction(self, *parts: Phrase) -> Phrase:
        if len(parts) == 1:
            return parts[0]
        conditions = tuple([condition for part in parts for condition in part.conditions])
        depth, size = max([part.depth for part in parts]), sum([part.size for part in parts])
        return self._within_limits(Phrase(conditions, parts[0].start, depth, size))

    def alternatives(self, *branches: Phrase) -> Phrase:
        if len(branches) == 1:
            return branches[0]
        either = Either(tuple(branch.conditions for branch in branches))
        return self._group((either,), branches[0].start, branches)

    def negation(self, keyword: Token, body: Phrase) -> Phrase:
        return self._group((Not(body.conditions),), keyword, [body])

    def maybe(self, keyword: Token, *branches: Phrase) -> Phrase:
        return self._group((Maybe(tuple(branch.conditions for branch in branches)),), keyword, branches)

    def _group(
        self, conditions: Conjunction, start: Token, inner: Sequence[Phrase], extra: int = 0
    ) -> Phrase:
        depth, size = 1 + max(part.depth for part in inner), extra + sum(part.size for part in inner)
        return self._within_limits(Phrase(conditions, start, depth, size))

    def _within_limits(self, phrase: Phrase) -> Phrase:
        if phrase.depth > MAX_DEPTH:
            raise self.fault(phrase.start, f"groups and patterns nest more than {MAX_DEPTH} deep")
        if phrase.size > MAX_CONDITIONS:
            raise self.fault(
                phrase.start, f"more than {MAX_CONDITIONS:,} conditions, with patterns written out"
            )
        if len(phrase.conditions) > MAX_VARIABLES / 2 and len(variables(phrase.conditions)) > MAX_VARIABLES:
            raise self.fault(phrase.start, f"more than {MAX_VARIABLES} variables")
        return phrase

    def pattern_head(self, name: Token, *parameters: Token) -> tuple[Token, ...]:
        if name in self.patterns or name in RELATIONS:
            raise self.fault(name, f"there is already a relation or pattern called {name}")
        self.distinct(name, parameters)
        self._last_pattern = name.value
        return name, *parameters

    def distinct(self, name: Token, parameters: Sequence[Token]) -> tuple[str, ...]:
        names = tuple(map(self._variable, parameters))
        if len(set(names)) < len(names):
            raise self.fault(name, "each parameter needs a name of its own")
        return names

    def pattern(self, head: tuple[Token, ...], body: Phrase) -> None:
        name, *parameters = head
        mentioned = variables(body.conditions, negated=True)
        for parameter in parameters:
            if parameter not in mentioned:
                raise self.fault(parameter, f"the pattern {name} never uses {parameter}")
        self.patterns[name.value] = Pattern(tuple(map(self._variable, parameters)), body.conditions)
        self._bodies[name.value] = body


def _is_node(argument: object) -> bool:
    return isinstance(argument, Phrase) or (isinstance(argument, Token) and argument.type == "NAME")


def _described(nodes: Iterable[Token | Phrase]) -> list[Condition]:
    return [node.conditions[0] for node in nodes if isinstance(node, Phrase)]


def _third_place(arguments: Sequence[object]) -> str | None:
    """What follows a relation's two nodes, spelt as in `RELATIONS`."""
    match arguments:
        case []:
            return ""
        case [Token() as number] if number.isdecimal() and len(number) < 7:
            return ",3"
        case [tuple() as tests] if not isinstance(tests, Phrase):
            return ",[…]"
    return None
