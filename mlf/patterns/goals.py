"""A fact pattern as a value, and as text. Each fact of a pattern is a goal.

>>> from mlf.inventory import DEFAULT_INVENTORY
>>> pattern = parse_pattern("evt(buy|sell, E, [_, ?X]) & object(W,_,X).", DEFAULT_INVENTORY)
>>> pattern.goals[0].words, pattern.goals[0].places, pattern.asked
(('buy', 'sell'), ('E', None, 'X'), ('X',))
>>> render_pattern(pattern, DEFAULT_INVENTORY)
'evt(buy|sell,E,[_,?X]), object(W,_,?X)'
>>> parse_pattern("prop(red,_,bicycle)", DEFAULT_INVENTORY)
Traceback (most recent call last):
treebank.errors.InputError: 12: expected a variable such as X, an identifier such as i-3, or _
    prop(red,_,bicycle)
               ^
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from mlf.atoms import QUOTED, quote, unquote
from mlf.conventions import PARTICLE, REIFIER
from mlf.facts import Fact, Identifier
from mlf.inventory import FactType, Inventory, Layout, called
from mlf.notation import parse_identifier
from mlf.validation import IDENTIFIER, unknown_type
from treebank.errors import InputError

MAX_CHARACTERS = 2_000
MAX_GOALS = 12
MAX_WORDS = 60

_ATOM = r"""[^\s,()\[\]|&'"%?.][^\s,()\[\]|&"]*"""
_GRAMMAR = rf"""
start: goal (("," | "&" | ".")? goal)* "."?
goal: ATOM "(" _place ("," _place)* CLOSE
_place: choice | list
list: OPEN (choice ("," choice)*)? "]"
choice: ASKED | (ATOM | QUOTED) ("|" (ATOM | QUOTED))*
OPEN: "["
CLOSE: ")"
ASKED: /\?\w+/
ATOM: /{_ATOM}/
QUOTED: /{QUOTED.replace("*+", "*")}/
%ignore /\s+|%.*/
"""
_EXPECTED = {"ATOM": "a name", "LPAR": "'('", "COMMA": "','", "RSQB": "']'", "CLOSE": "')'"}
_WORD_VARIABLE = re.compile(r"[A-Z][0-9]*")
_NO_TERM = "expected a variable such as X, an identifier such as i-3, or _"

Term = str | Identifier | None
"""A variable's name, one identifier, or anything."""


@dataclass(frozen=True)
class Goal:
    """`places` are those of `Fact.identifiers`. The host's word must be one of `words`, if there are any."""

    type: str
    places: tuple[Term, ...]
    words: tuple[str, ...] = ()
    word_variable: str = ""
    reifier: Term = None

    @cached_property
    def variables(self) -> tuple[str, ...]:
        terms = (self.word_variable, self.reifier, *self.places)
        return tuple(term for term in terms if term and isinstance(term, str))

    def pairs(self, fact: Fact) -> Iterator[tuple[str | Identifier, Identifier | None]]:
        """Each variable and identifier of the goal with what the fact has in its place."""
        identifiers = fact.identifiers
        for place, term in enumerate(self.places):
            if term:
                yield term, identifiers[place] if place < len(identifiers) else None
        if self.reifier and identifiers[0]:
            yield self.reifier, identifiers[0]._replace(sort=REIFIER)


@dataclass(frozen=True)
class Pattern:
    """`asked` are the variables marked with `?`."""

    goals: tuple[Goal, ...]
    asked: tuple[str, ...] = ()

    @property
    def variables(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for goal in self.goals for name in goal.variables))

    @cached_property
    def with_particles(self) -> set[Term]:
        """The hosts whose particles the pattern names in goals of their own."""
        return {term for goal in self.goals if goal.type == PARTICLE for term in goal.places[1:] if term}


def parse_pattern(text: str, inventory: Inventory, known: Collection[str] | None = None) -> Pattern:
    """With `known`, no other variables are allowed."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"a pattern may have {MAX_CHARACTERS:,} characters, and this has {len(text):,}")
    return _Builder(text, inventory, known).pattern()


def render_pattern(pattern: Pattern, inventory: Inventory) -> str:
    return ", ".join(render_goal(goal, inventory, pattern.asked) for goal in pattern.goals)


def render_goal(goal: Goal, inventory: Inventory, asked: Collection[str] = ()) -> str:
    def render(term: Term) -> str:
        return f"?{term}" if term in asked else str(term or "_")

    fact_type = inventory[goal.type]
    names, hosted = list(map(render, goal.places)), bool(fact_type.host)
    if fact_type.layout is not Layout.PLAIN:
        names[hosted:] = [f"[{','.join(names[hosted:])}]"]
    if fact_type.reified:
        names.insert(0, render(goal.reifier))
    if hosted:
        names.insert(0, "|".join(map(_render_word, goal.words)) or render(goal.word_variable))
    return f"{fact_type.label}({','.join(names)})"


def _render_word(word: str) -> str:
    plain = re.fullmatch(r"[^\W_][\w-]*", word) and not _WORD_VARIABLE.fullmatch(word)
    return word if plain else quote(word)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr")


class _Builder:
    def __init__(self, text: str, inventory: Inventory, known: Collection[str] | None) -> None:
        self.text = text
        self.inventory = inventory
        self.known = known
        self.asked: dict[str, None] = {}
        self.is_word: dict[str, bool] = {}

    def pattern(self) -> Pattern:
        if (nul := self.text.find("\0")) >= 0:
            raise self.error("a pattern cannot hold a null character", nul)
        trees = self.parsed()
        if len(trees) > MAX_GOALS:
            raise self.fault(trees[MAX_GOALS], f"a pattern may have {MAX_GOALS} facts")
        goals = tuple(map(self.goal, trees))
        if sum(len(goal.words) for goal in goals) > MAX_WORDS:
            raise InputError(f"a pattern may have {MAX_WORDS} words")
        return Pattern(goals, tuple(self.asked))

    def parsed(self) -> list[Any]:
        parser: Any = _parser().parse_interactive(self.text)
        try:
            return list(parser.resume_parse().children)
        except (UnexpectedCharacters, UnexpectedToken) as error:
            ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
            offset = len(self.text.rstrip()) if ended else error.pos_in_stream or 0
            acceptable = parser.accepts()
        if not ended and not re.match(QUOTED, self.text[offset:]) and self.text[offset] in "'\"":
            raise self.error("this quote is not closed", offset)
        expected = " or ".join(words for name, words in _EXPECTED.items() if name in acceptable)
        found = "the end of the text" if ended else repr(self.text[offset])
        raise self.error(f"expected {expected}, but found {found}", offset)

    def goal(self, tree: Any) -> Goal:
        name, *places, closing = tree.children
        if not (fact_type := called(self.inventory, name)):
            raise self.fault(name, unknown_type(str(name), self.inventory))
        hosted, listed = bool(fact_type.host), fact_type.layout is not Layout.PLAIN
        count = 2 * hosted + fact_type.reified + (1 if listed else len(fact_type.arguments))
        if len(places) != count:
            raise self.misshapen(places[count] if len(places) > count else closing, fact_type)
        if listed:
            places[-1:] = self.listed(places[-1], fact_type)
        if nested := next((each for each in places if each and each.data == "list"), None):
            raise self.misshapen(nested, fact_type)
        words, variable = self.word(places.pop(0)) if hosted else ((), "")
        reifier = self.term(places.pop(0)) if fact_type.reified else None
        return Goal(fact_type.name, tuple(map(self.term, places)), words, variable, reifier)

    def listed(self, place: Tree[Token], fact_type: FactType) -> list[Any]:
        if place.data != "list" and place.children != ["_"]:
            raise self.misshapen(place, fact_type)
        items = place.children[1:]
        if fact_type.layout is Layout.OPEN_LIST:
            return items
        if len(items) > len(fact_type.arguments):
            raise self.misshapen(items[len(fact_type.arguments)], fact_type)
        return [*items, *[None] * (len(fact_type.arguments) - len(items))]

    def word(self, choice: Any) -> tuple[tuple[str, ...], str]:
        first, *others = choice.children
        if not others and first == "_":
            return (), ""
        if not others and (first.type == "ASKED" or _WORD_VARIABLE.fullmatch(first)):
            return (), self.variable(first, is_word=True)
        words = tuple(unquote(each) if each.type == "QUOTED" else str(each) for each in choice.children)
        if not all(word.strip() and word.isprintable() for word in words):
            raise self.fault(choice, "a word must be printable and not empty")
        return words, ""

    def term(self, choice: Any) -> Term:
        if choice is None or choice.children == ["_"]:
            return None
        if len(choice.children) > 1:
            raise self.fault(choice.children[1], "only a word can have alternatives")
        (token,) = choice.children
        return parse_identifier(token) if IDENTIFIER.fullmatch(token) else self.variable(token, is_word=False)

    def variable(self, token: Token, *, is_word: bool) -> str:
        name = token.removeprefix("?")
        if not (name.isidentifier() and (name[0].isupper() or name[0] == "_")):
            raise self.fault(token, _NO_TERM)
        if self.known is not None and name not in self.known:
            raise self.fault(token, f"{name} is not a variable of the pattern")
        if self.is_word.setdefault(name, is_word) != is_word:
            raise self.fault(token, f"{name} cannot stand for both a word and an identifier")
        if name != token:
            self.asked[name] = None
        return name

    def misshapen(self, node: Any, fact_type: FactType) -> InputError:
        names = ["E" if fact_type.layout is Layout.OPEN_LIST else "H"] * bool(fact_type.host)
        names += [name.title().replace(" ", "") for name in fact_type.arguments]
        example = render_goal(Goal(fact_type.name, tuple(names), ("word",)), self.inventory)
        return self.fault(node, f"{fact_type.name} is written {example}")

    def fault(self, node: Any, cause: str) -> InputError:
        while isinstance(node, Tree):
            node = node.children[0]
        return self.error(cause, node.start_pos)

    def error(self, cause: str, offset: int) -> InputError:
        lines = self.text.split("\n")
        line = self.text.count("\n", 0, offset)
        column = offset - self.text.rfind("\n", 0, offset)
        return InputError(cause, line=line + 1 if len(lines) > 1 else 0, column=column, text=lines[line])
