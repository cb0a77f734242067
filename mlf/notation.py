"""A fact as text, in the Prolog notation of the papers.

>>> from mlf.inventory import DEFAULT_INVENTORY
>>> forms = ["der", "analoge", "Kassetten", "abspielen", "kann"]
>>> fact = parse_fact("object(Kassetten, r-3, i-3).", forms, DEFAULT_INVENTORY)
>>> fact.key
('object', (3,))
>>> render_fact(fact, forms, DEFAULT_INVENTORY)
"object('Kassetten',r-3,i-3)"
>>> parse_fact("evt(abspielen,e-5,[_,i-3])", forms, DEFAULT_INVENTORY)
Traceback (most recent call last):
treebank.errors.InputError: 5: the word is abspielen, but token 5 is kann
    evt(abspielen,e-5,[_,i-3])
        ^
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from mlf.atoms import QUOTED, quote, spells
from mlf.facts import Fact, Identifier
from mlf.inventory import FactType, Inventory, Layout, called
from mlf.validation import IDENTIFIER, malformed, unknown_type
from treebank.errors import InputError

_OPENING = re.compile(r"\s*(\w+)\s*\(\s*")
# A word without quotes may hold anything, commas too: it ends where the first identifier begins.
_WORD = re.compile(rf"({QUOTED}|.+?),\s*(?=[a-z]+-[0-9])")
_SYMBOL = re.compile(rf"{IDENTIFIER.pattern}|%.*|\S")
_IDENTIFIER = "an identifier such as i-3"

# A fact without its word recurs all over a corpus, so each is parsed or rendered once.
_REMEMBERED = 1 << 16


def render_fact(fact: Fact, forms: Sequence[str], inventory: Inventory) -> str:
    """The fact without a full stop. `forms` are the words of its sentence."""
    fact_type, host = inventory[fact.type], fact.identifiers[0]
    if not fact_type.host or not host:
        return f"{fact_type.label}({_render_identifiers(fact, False, fact_type.layout, False)})"
    identifiers = _render_identifiers(fact, True, fact_type.layout, fact_type.reified)
    return f"{fact_type.label}({quote(forms[host.token - 1])},{identifiers})"


@lru_cache(maxsize=_REMEMBERED)
def _render_identifiers(fact: Fact, hosted: bool, layout: Layout, reified: bool) -> str:
    names = [str(identifier or "_") for identifier in fact.identifiers]
    if layout is not Layout.PLAIN:
        names[hosted:] = [f"[{','.join(names[hosted:])}]"]
    if reified and fact.identifiers[0]:
        names.insert(0, str(fact.identifiers[0]._replace(sort="r")))
    return ",".join(names)


@lru_cache(maxsize=_REMEMBERED)
def parse_identifier(text: str) -> Identifier:
    match = IDENTIFIER.fullmatch(text.strip())
    if not match:
        raise InputError(f"expected {_IDENTIFIER}", column=1, text=text)
    return Identifier(match[1], int(match[2]), int(match[3] or 0))


def parse_fact(text: str, forms: Sequence[str], inventory: Inventory) -> Fact:
    """A well-formed fact about these words. A full stop and a `%` comment may follow it."""
    opening = _OPENING.match(text)
    if not opening:
        raise _error("expected a fact such as prop(red,r-1,i-2)", text, len(text) - len(text.lstrip()))
    fact_type = called(inventory, opening[1])
    if not fact_type:
        raise _error(unknown_type(opening[1], inventory), text, opening.start(1))
    start, word = opening.end(), None
    if fact_type.host:
        word = _WORD.match(text, start)
        if not word:
            raise _error(f"expected a word, a comma and {_IDENTIFIER}", text, start)
        start = word.end()
    try:
        fact, host, last_token = _parse_identifiers(fact_type, text[start:])
    except InputError as error:
        raise _error(error.cause, text, start + error.column - 1) from None
    if last_token > len(forms):
        raise _error(str(malformed(fact, len(forms), inventory)), text, start)
    if word and not spells(word[1], forms[host - 1]):
        cause = f"the word is {word[1]}, but token {host} is {quote(forms[host - 1])}"
        raise _error(cause, text, word.start())
    return fact


def _error(cause: str, text: str, offset: int) -> InputError:
    return InputError(cause, column=offset + 1, text=text)


@lru_cache(maxsize=_REMEMBERED)
def _parse_identifiers(fact_type: FactType, text: str) -> tuple[Fact, int, int]:
    """What follows the word: the fact, its first token and its highest."""
    symbols = _Symbols(text)
    identifiers: list[Identifier | None] = [_host(symbols, fact_type)] if fact_type.host else []
    if fact_type.layout is not Layout.PLAIN:
        symbols.expect(",[" if identifiers else "[")
        identifiers = _fit_list(identifiers + symbols.arguments("]"), fact_type)
        symbols.expect(")")
    elif not identifiers or symbols.take(","):
        identifiers += symbols.arguments(")")
    else:
        symbols.expect(")")
    symbols.finish()
    fact = Fact(fact_type.name, tuple(identifiers))
    tokens = fact.tokens
    if cause := malformed(fact, max(tokens, default=0), {fact.type: fact_type}):
        raise _error(cause, text, 0)
    return fact, tokens[0], max(tokens)


def _host(symbols: "_Symbols", fact_type: FactType) -> Identifier:
    first = symbols.identifier()
    if not fact_type.reified:
        return first
    if first.sort != "r":
        raise _error(f"expected the reifier {first._replace(sort='r')} first", symbols.text, 0)
    symbols.expect(",")
    host = symbols.identifier()
    if host._replace(sort="r") != first:
        raise _error(f"the reifier of {host} is {host._replace(sort='r')}, not {first}", symbols.text, 0)
    return host


def _fit_list(identifiers: list[Identifier | None], fact_type: FactType) -> list[Identifier | None]:
    """Unsaid arguments at the end of a list may be written or not: the fact is the same."""
    while identifiers and identifiers[-1] is None:
        identifiers.pop()
    places = bool(fact_type.host) + len(fact_type.arguments) if fact_type.layout is Layout.LIST else 0
    return identifiers + [None] * (places - len(identifiers))


class _Symbols:
    """The identifiers and punctuation of a text, consumed from the left."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.matches = _SYMBOL.finditer(text)
        self.current = next(self.matches, None)

    def take(self, symbol: str) -> bool:
        if not self.current or self.current[0] != symbol:
            return False
        self.current = next(self.matches, None)
        return True

    def expect(self, symbols: str) -> None:
        for symbol in symbols:
            if not self.take(symbol):
                raise self.expected(repr(symbol))

    def identifier(self) -> Identifier:
        match = self.current
        if not match or not match[1]:
            raise self.expected(_IDENTIFIER)
        if not int(match[2]):
            raise _error("tokens are numbered from 1", self.text, match.start())
        self.take(match[0])
        return parse_identifier(match[0])

    def arguments(self, closing: str) -> list[Identifier | None]:
        arguments: list[Identifier | None] = []
        while not self.take(closing):
            if arguments and not self.take(","):
                raise self.expected(f"',' or {closing!r}")
            arguments.append(None if self.take("_") else self.identifier())
        return arguments

    def finish(self) -> None:
        self.take(".")
        if self.current and not self.current[0].startswith("%"):
            raise self.expected("the end of the line")

    def expected(self, what: str) -> InputError:
        return _error(f"expected {what}", self.text, self.current.start() if self.current else len(self.text))
