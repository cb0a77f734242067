"""The one-line declaration of a fact type, which `.rules` and `.mlf` files share.

It looks like the type's rule action, with the host's sort and the names of the places:

>>> cause = parse("type cause(host: r, [reason, effect]) several 'why it happens'.")
>>> cause.host, cause.arguments, cause.layout.value, cause.several
('r', ('reason', 'effect'), 'list', True)
>>> print(render(DEFAULT_INVENTORY["poss"]))
type poss(owner, owned) 'possession'.
"""

import re
from functools import cache

from lark import Lark, Token, UnexpectedInput

from mlf.inventory import DEFAULT_INVENTORY, OF_MEMBERS, FactType, Inventory, Layout
from treebank.errors import InputError

STRING = r"""/'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"/"""

_GRAMMAR = rf"""
start: "type" NAME "(" (host ("," places)? | places) ")" FLAG* STRING? "."?
host: _HOST SORT
?places: plain | list | open_list
plain: _names
list: "[" _names "]"
open_list: "[" (_names ",")? "..." "]"
_names: (_names ",")? _name
_name: NAME | STRING
_HOST.2: /host\s*:/
SORT: /[ier*]/
FLAG: "reified" | "joins" | "several"
NAME: /[^\W\d]\w*/
STRING: {STRING}
%ignore /\s+|[%#].*/
"""
_FLAGS = ("reified", "joins", "several")
_LAYOUTS = {"plain": Layout.PLAIN, "list": Layout.LIST, "open_list": Layout.OPEN_LIST}
_EXAMPLE = "type cause(host: r, [reason, effect]) several 'description'."


def parse(text: str, file: str = "", line: int = 0) -> FactType:
    """The type that the line declares. `file` and `line` are for the error message."""
    try:
        name, *parts = _parser().parse(text).children
    except UnexpectedInput as error:
        cause = f"a fact type is declared on one line, as in: {_EXAMPLE}"
        raise InputError(cause, file=file, line=line, column=max(error.column, 1), text=text) from None
    words = [part for part in parts if isinstance(part, Token)]
    groups = {str(part.data): list(map(str, part.children)) for part in parts if not isinstance(part, Token)}
    host = "".join(groups.pop("host", ()))
    layout, places = next(iter(groups.items()), ("plain", []))
    fact_type = FactType(
        str(name),
        host,
        tuple(unquote(place) if place[0] in "'\"" else place for place in places),
        _LAYOUTS[layout],
        reified="reified" in words,
        joins="joins" in words,
        several="several" in words,
        description="".join(unquote(word) for word in words if word.type == "STRING"),
    )
    if fault := _fault(fact_type):
        raise InputError(fault, file=file, line=line, column=text.index("(") + 1, text=text)
    return fact_type


def render(fact_type: FactType) -> str:
    places = [name if re.fullmatch(r"[^\W\d]\w*", name) else quote(name) for name in fact_type.arguments]
    if fact_type.layout is Layout.OPEN_LIST:
        places.append("...")
    if fact_type.layout is not Layout.PLAIN:
        places = [f"[{', '.join(places)}]"]
    if fact_type.host:
        places.insert(0, f"host: {fact_type.host}")
    words = [f"type {fact_type.name}({', '.join(places)})"]
    words += [flag for flag in _FLAGS if getattr(fact_type, flag)]
    if fact_type.description:
        words.append(quote(fact_type.description))
    return " ".join(words) + "."


def beyond_default(inventory: Inventory) -> list[FactType]:
    """The types that a file has to declare."""
    return [fact_type for name, fact_type in inventory.items() if fact_type != DEFAULT_INVENTORY.get(name)]


def quote(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n").replace("\r", "\\r")
    return f"'{escaped}'"


def unquote(text: str) -> str:
    if "\\" not in text:
        return text[1:-1]
    return re.sub(r"\\(.)", lambda escape: {"n": "\n", "r": "\r"}.get(escape[1], escape[1]), text[1:-1])


def _fault(fact_type: FactType) -> str | None:
    if not fact_type.host and fact_type.layout is not Layout.PLAIN:
        return "a list of arguments needs a host before it"
    if fact_type.reified and fact_type.host in ("", OF_MEMBERS):
        return "a reified type needs a host of a fixed sort"
    if fact_type.joins and (fact_type.host or len(fact_type.arguments) != 2):
        return "a type that joins has no host and two places: the member and its group"
    return None


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr")
