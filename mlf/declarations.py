"""The one-line declaration of a fact type, which `.rules` and `.mlf` files share.

It looks like the type's rule action, with the host's sort and the names of the places:

>>> cause = parse("type cause(host: r, [reason, effect]) several 'why it happens'.")
>>> cause.host, cause.arguments, cause.layout.value, cause.several
('r', ('reason', 'effect'), 'list', True)
>>> print(render(DEFAULT_INVENTORY["poss"]))
type poss(owner, owned) 'possession'.

A renamed type lists its earlier names, and so is the same type wherever the file goes:

>>> owns = parse("type owns(owner, owned) was poss.")
>>> owns.name, owns.label
('poss', 'owns')
"""

import re
from dataclasses import replace
from functools import cache

from lark import Lark, Token, UnexpectedInput

from mlf.inventory import DEFAULT_INVENTORY, OF_MEMBERS, FactType, Inventory, Layout, called
from treebank.errors import InputError

STRING = r"""/'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"/"""

_GRAMMAR = rf"""
start: "type" NAME "(" (host ("," places)? | places) ")" FLAG* was? STRING? "."?
was: "was" NAME ("," NAME)*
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


def parse(text: str, file: str = "", line: int = 0, known: Inventory | None = None) -> FactType:
    """The type that the line declares, under the names that it has in `known`, if it is there.

    `file` and `line` are for the error message.
    """
    try:
        name, *parts = _parser().parse(text).children
    except UnexpectedInput as error:
        cause = f"a fact type is declared on one line, as in: {_EXAMPLE}"
        raise InputError(cause, file=file, line=line, column=max(error.column, 1), text=text) from None
    words = [part for part in parts if isinstance(part, Token)]
    groups = {str(part.data): list(map(str, part.children)) for part in parts if not isinstance(part, Token)}
    host = "".join(groups.pop("host", ()))
    first, *later = [*groups.pop("was", []), str(name)]
    layout, places = next(iter(groups.items()), ("plain", []))
    fact_type = FactType(
        first,
        host,
        tuple(unquote(place) if place[0] in "'\"" else place for place in places),
        _LAYOUTS[layout],
        reified="reified" in words,
        joins="joins" in words,
        several="several" in words,
        description="".join(unquote(word) for word in words if word.type == "STRING"),
        later_names=tuple(later),
    )
    namesakes = list(dict.fromkeys(filter(None, (called(known or {}, each) for each in fact_type.names))))
    if refusal := fault(fact_type) or _ambiguity(namesakes):
        raise InputError(refusal, file=file, line=line, column=text.index("(") + 1, text=text)
    return _under_names_of(namesakes[0], fact_type) if namesakes else fact_type


def _ambiguity(namesakes: list[FactType]) -> str | None:
    labels = " and ".join(each.label for each in namesakes)
    return f"{labels} are different types here, so one cannot have been the other" if namesakes[1:] else None


def _under_names_of(known: FactType, declared: FactType) -> FactType:
    """An old file does not undo a renaming."""
    if not known.later_names and known.name == declared.name:
        return declared
    new = (name for name in declared.names if name not in known.names)
    return replace(declared, name=known.name, later_names=(*new, *known.later_names))


def render(fact_type: FactType) -> str:
    places = [name if re.fullmatch(r"[^\W\d]\w*", name) else quote(name) for name in fact_type.arguments]
    if fact_type.layout is Layout.OPEN_LIST:
        places.append("...")
    if fact_type.layout is not Layout.PLAIN:
        places = [f"[{', '.join(places)}]"]
    if fact_type.host:
        places.insert(0, f"host: {fact_type.host}")
    words = [f"type {fact_type.label}({', '.join(places)})"]
    words += [flag for flag in _FLAGS if getattr(fact_type, flag)]
    if fact_type.later_names:
        words.append(f"was {', '.join(fact_type.names[:-1])}")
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


def fault(fact_type: FactType) -> str | None:
    """Why no fact can have this shape."""
    if not fact_type.host and not fact_type.arguments:
        return "a type needs a host or an argument"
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
