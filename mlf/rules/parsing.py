"""From text to rules. Whatever `parse` accepts, the interpreter can run."""

import math
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from typing import Any

from lark import Lark, Token, UnexpectedCharacters, UnexpectedToken

from mlf import declarations
from mlf.inventory import DEFAULT_INVENTORY, FactType, Inventory, Layout
from mlf.rules.conditions import ConditionBuilder, Phrase
from mlf.rules.grammar import GRAMMAR, explain
from mlf.rules.rendering import render_action
from mlf.rules.syntax import Action, Rule, RuleSet, Weighted, variables
from treebank.errors import InputError

_SETTINGS = ("weight", "support", "precision", "example")
_ReadAction = tuple[Action, list[Token]]


def parse(text: str, file: str = "", inventory: Inventory = DEFAULT_INVENTORY) -> RuleSet:
    """The rule set in the text. The types that it declares are added to those of `inventory`."""
    return _RuleBuilder(text, file, inventory).read("rules")


def parse_query(text: str) -> RuleSet:
    """A condition part, as a rule set of one rule without actions."""
    return _RuleBuilder(text, "", DEFAULT_INVENTORY).read("query")


class _RuleBuilder(ConditionBuilder):
    def __init__(self, text: str, file: str, inventory: Inventory) -> None:
        super().__init__(text.removeprefix("\ufeff"), file)
        self.inventory = dict(inventory)
        self._settled_types: set[str] = set()

    def read(self, start: str) -> RuleSet:
        reading = _BUILDER.set(self)
        parser: Any = _parser().parse_interactive(self.text, start=start)
        try:
            rules = parser.resume_parse()
        except (UnexpectedCharacters, UnexpectedToken) as error:
            raise self._syntax_error(error, parser.accepts()) from None
        finally:
            _BUILDER.reset(reading)
        return RuleSet(rules, self.inventory, self.classes, self.patterns, file=self.file)

    def _syntax_error(self, error: UnexpectedCharacters | UnexpectedToken, expected: set[str]) -> InputError:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            return self.error(explain(error, expected), error.token.end_line, error.token.end_column)
        return self.error(explain(error, expected), error.line, error.column)

    def rules(self, *statements: Rule | None) -> tuple[Rule, ...]:
        return tuple(filter(None, statements))

    def query(self, *statements: Any) -> tuple[Rule, ...]:
        return (Rule(statements[-1].conditions, ()),)

    def fact_type(self, text: Token) -> None:
        fact_type = declarations.parse(" " * ((text.column or 1) - 1) + text, self.file, text.line or 0)
        if fact_type.name in self._settled_types and fact_type != self.inventory[fact_type.name]:
            raise self.fault(text, f"the type {fact_type.name} was declared or used differently above")
        self._settled_types.add(fact_type.name)
        self.inventory[fact_type.name] = fact_type

    def rule(
        self,
        heading: dict[str, Any] | None,
        body: Phrase,
        _arrow: Token,
        actions: tuple[_ReadAction, ...],
        *weighted: Weighted,
    ) -> Rule:
        bound = variables(body.conditions)
        for name in (name for _, names in actions for name in names):
            if name != "_" and name not in bound:
                where = (
                    "only inside not(…)" if name in variables(body.conditions, negated=True) else "nowhere"
                )
                raise self.fault(name, f"the variable {name} is unbound: the conditions mention it {where}")
        settings: dict[str, Any] = heading or {"line": body.start.line}
        return Rule(body.conditions, tuple(action for action, _ in actions), weighted=weighted, **settings)

    def heading(self, keyword: Token, name: Token | None, *settings: tuple[Token, Any]) -> dict[str, Any]:
        heading: dict[str, Any] = {"line": keyword.line}
        if name:
            heading["name"] = declarations.unquote(name) if name.type == "STRING" else name.value
        for key, value in settings:
            if key in heading:
                raise self.fault(key, f"the {key} is given twice")
            heading[key.value] = value
        return heading

    def setting(self, key: Token, value: Token) -> tuple[Token, str | float]:
        if key not in _SETTINGS:
            raise self.unknown(key, "setting", _SETTINGS)
        if key == "example":
            if value.type != "STRING":
                raise self.fault(value, "an example is quoted text")
            return key, declarations.unquote(value)
        number = self._number(value)
        if key == "support" and not value.isdecimal():
            raise self.fault(value, "the support is a whole number")
        return key, int(number) if key == "support" else number

    def weighted(self, weight: Token, body: Phrase) -> Weighted:
        return Weighted(self._number(weight), body.conditions)

    def _number(self, token: Token) -> float:
        if token.type != "NUMBER" or not math.isfinite(float(token)):
            raise self.fault(token, "expected a finite number")
        return float(token)

    def actions(self, *actions: _ReadAction) -> tuple[_ReadAction, ...]:
        return actions

    def places(self, *names: Token) -> list[Token]:
        return list(names)

    def action(self, name: Token, *places: Token | list[Token]) -> _ReadAction:
        if name not in self.inventory:
            raise self.unknown(name, "fact type", self.inventory)
        fact_type = self.inventory[name]
        self._settled_types.add(name.value)
        if not _fits(fact_type, places):
            named = ("host",) * bool(fact_type.host) + fact_type.arguments
            shape = render_action(Action(name, named), fact_type)
            raise self.fault(name, f"this action is written {shape}")
        names = [token for place in places for token in (place if isinstance(place, list) else [place])]
        if names[0] == "_":
            raise self.fault(names[0], "a fact's first place cannot be unsaid")
        return Action(name.value, tuple(None if token == "_" else token.value for token in names)), names


def _fits(fact_type: FactType, places: tuple[Token | list[Token], ...]) -> bool:
    match fact_type.layout, places:
        case Layout.OPEN_LIST, (Token(),) | (Token(), list()):
            return True
        case Layout.LIST, (Token(), list() as arguments):
            return len(arguments) == len(fact_type.arguments)
        case Layout.PLAIN, _ if all(isinstance(place, Token) for place in places):
            return len(places) == bool(fact_type.host) + len(fact_type.arguments)
    return False


# The parser is built once and shared by all threads, while each text has a builder of its own.
_BUILDER: ContextVar[_RuleBuilder] = ContextVar("builder")


class _Callbacks:
    """Hands the parts of each grammar rule to the builder's method of that name."""

    def __getattr__(self, name: str) -> Callable[[list[Any]], Any]:
        method = getattr(_RuleBuilder, name)
        return lambda parts: method(_BUILDER.get(), *parts)


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr", start=["rules", "query"], transformer=_Callbacks())
