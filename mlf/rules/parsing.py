"""From text to rules. Whatever `parse` accepts, the interpreter can run."""

import math
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import replace
from functools import cache
from typing import Any

from lark import Lark, Token, UnexpectedCharacters, UnexpectedToken

from mlf import declarations
from mlf.inventory import DEFAULT_INVENTORY, FactType, Inventory, Layout, called
from mlf.rules.conditions import ConditionBuilder, Phrase
from mlf.rules.grammar import GRAMMAR, explain
from mlf.rules.rendering import render_action
from mlf.rules.syntax import Action, Choice, Rule, RuleSet, SharedScore, Use, Weighted, variables
from treebank.errors import InputError

_SETTINGS = ("weight", "support", "precision", "example")
_ReadAction = tuple[Action, list[Token]]
_ReadUse = tuple[Use, Token]


def parse(text: str, file: str = "", inventory: Inventory = DEFAULT_INVENTORY) -> RuleSet:
    """The rule set in the text. The types that it declares are added to those of `inventory`."""
    return _RuleBuilder(text, file, inventory).read("rules")


def parse_query(text: str) -> RuleSet:
    """A condition part, as a rule set of one rule without actions."""
    return _RuleBuilder(text, "", DEFAULT_INVENTORY).read("query")


class _RuleBuilder(ConditionBuilder):
    def __init__(self, text: str, file: str, inventory: Inventory) -> None:
        super().__init__(text.removeprefix("\ufeff"), file, inventory)
        self._settled_types: set[str] = set()
        self._scores: dict[str, SharedScore] = {}
        self._choices: dict[str, Choice] = {}
        self._revised: tuple[str, ...] = ()
        self._uses: list[tuple[Use, Token, Rule]] = []

    def read(self, start: str) -> RuleSet:
        reading = _BUILDER.set(self)
        parser: Any = _parser().parse_interactive(self.text, start=start)
        try:
            rules = parser.resume_parse()
        except (UnexpectedCharacters, UnexpectedToken) as error:
            raise self._syntax_error(error, parser.accepts()) from None
        finally:
            _BUILDER.reset(reading)
        return RuleSet(
            rules,
            self.inventory,
            self.classes,
            self.patterns,
            file=self.file,
            scores=self._scores,
            choices=self._choices,
            revised=self._revised,
        )

    def _syntax_error(self, error: UnexpectedCharacters | UnexpectedToken, expected: set[str]) -> InputError:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            return self.error(explain(error, expected), error.token.end_line, error.token.end_column)
        return self.error(explain(error, expected), error.line, error.column)

    def rules(self, *statements: Rule | Token | None) -> tuple[Rule, ...]:
        for use in self._uses:
            self._check_use(*use)
        rules: list[Rule] = []
        for statement in statements:
            if isinstance(statement, Rule):
                rules.append(statement)
            elif statement:
                rules = [replace(rule, draft=True) for rule in rules]
        return tuple(rules)

    def revision(self, keyword: Token, *names: Token) -> Token:
        if self._revised:
            raise self.fault(keyword, "a file has only one revise line")
        self._revised = tuple(self._type_called(name).name for name in names)
        return keyword

    def _type_called(self, name: Token) -> FactType:
        if fact_type := called(self.inventory, name):
            return fact_type
        raise self.unknown(name, "fact type", [each.label for each in self.inventory.values()])

    def parameters(self, *names: Token) -> tuple[Token, ...]:
        return names

    def _declared(self, name: Token, *parameters: Token) -> tuple[str, ...]:
        if name in self._scores or name in self._choices:
            raise self.fault(name, f"there is already a score or choice called {name}")
        return self.distinct(name, parameters)

    def score(self, _keyword: Token, head: tuple[Token, ...], *weighted: Weighted) -> None:
        self._scores[head[0].value] = SharedScore(self._declared(*head), weighted)

    def choice(self, _keyword: Token, head: tuple[Token, ...], *cases: Rule) -> None:
        name, parameters = head[0], self._declared(*head)
        if len(parameters) != 2:
            raise self.fault(name, "a choice has two parameters: the given node and the chosen one")
        for case in cases:
            if not variables(case.conditions).keys() >= set(parameters):
                raise self.error(f"each case of {name} must bind {' and '.join(parameters)}", case.line, 1)
            if any(not variables(case.conditions).keys() >= set(use.arguments) for use in case.uses):
                raise self.error("a case may use only scores, of nodes that it binds", case.line, 1)
        self._choices[name.value] = Choice((parameters[0], parameters[1]), cases)

    def use(self, optional: Token | None, call: tuple[Token, ...]) -> _ReadUse:
        name, *arguments = call
        return Use(name.value, self.distinct(name, arguments), bool(optional)), name

    def case(self, heading: dict[str, Any] | None, body: Phrase, *terms: Weighted | _ReadUse) -> Rule:
        weighted = tuple(term for term in terms if isinstance(term, Weighted))
        uses = [term for term in terms if not isinstance(term, Weighted)]
        settings: dict[str, Any] = heading or {"line": body.start.line}
        rule = Rule(body.conditions, (), weighted=weighted, uses=tuple(use for use, _ in uses), **settings)
        self._uses += [(use, name, rule) for use, name in uses]
        return rule

    def _check_use(self, use: Use, name: Token, rule: Rule) -> None:
        """Scores and choices may be declared below their uses, so these are checked last."""
        used = self._scores.get(name) or self._choices.get(name)
        if used is None:
            known = [*self._scores, *self._choices]
            raise self.unknown(name, "score or choice", known, "the file does not declare it")
        if len(use.arguments) != len(used.parameters) or (use.optional and name in self._scores):
            raise self.fault(name, f"this is written + {name}({','.join(used.parameters)})")
        given = use.arguments[:1] if name in self._choices else use.arguments
        if not variables(rule.conditions).keys() >= set(given):
            raise self.fault(name, f"the conditions must bind {' and '.join(given)}")
        if name in self._choices:
            conditions = [*rule.conditions, *(c for term in rule.weighted for c in term.conditions)]
            others = [variable for other in rule.uses if other is not use for variable in other.arguments]
            if use.arguments[1] in (*variables(conditions, negated=True), *others):
                raise self.fault(name, f"{use.arguments[1]} is chosen here, so only actions can use it")

    def query(self, *statements: Any) -> tuple[Rule, ...]:
        return (Rule(statements[-1].conditions, ()),)

    def fact_type(self, text: Token) -> None:
        line = " " * ((text.column or 1) - 1) + text
        fact_type = declarations.parse(line, self.file, text.line or 0, self.inventory)
        if fact_type.name in self._settled_types and fact_type != self.inventory[fact_type.name]:
            raise self.fault(text, f"the type {fact_type.label} was declared or used differently above")
        self._settled_types.add(fact_type.name)
        self.inventory[fact_type.name] = fact_type

    def rule(
        self,
        heading: dict[str, Any] | None,
        body: Phrase,
        _arrow: Token,
        actions: tuple[_ReadAction, ...],
        *terms: Weighted | _ReadUse,
    ) -> Rule:
        rule = self.case(heading, body, *terms)
        bound = {*variables(body.conditions), *(name for use in rule.uses for name in use.arguments)}
        for name in (name for _, names in actions for name in names):
            if name != "_" and name not in bound:
                where = (
                    "only inside not(…)" if name in variables(body.conditions, negated=True) else "nowhere"
                )
                raise self.fault(name, f"the variable {name} is unbound: the conditions mention it {where}")
        return replace(rule, actions=tuple(action for action, _ in actions))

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
        fact_type = self._type_called(name)
        self._settled_types.add(fact_type.name)
        if not _fits(fact_type, places):
            named = ("host",) * bool(fact_type.host) + fact_type.arguments
            shape = render_action(Action(name, named), fact_type)
            raise self.fault(name, f"this action is written {shape}")
        names = [token for place in places for token in (place if isinstance(place, list) else [place])]
        if names[0] == "_":
            raise self.fault(names[0], "a fact's first place cannot be unsaid")
        return Action(fact_type.name, tuple(None if each == "_" else each.value for each in names)), names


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
