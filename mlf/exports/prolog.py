"""MLFs as a Prolog program.

    sentence(s1,['Eva',repariert]).
    covers(s1,[object,evt]).
    fact(s1,evt(repariert,e-2,[unsaid,i-1])).

A fact is an argument and not a clause of its own. That keeps sentences apart, and lets a type have the
name of a built-in predicate, as `not` does.
"""

from collections.abc import Iterable, Iterator

from mlf.atoms import quote
from mlf.exports.terms import term_of
from mlf.facts import Fact, Identifier
from mlf.files import Mlf, covered_labels
from mlf.inventory import Inventory, Layout

_OPENING = ":- encoding(utf8).\n:- discontiguous sentence/2, covers/2, fact/2.\n"


def write(mlfs: Iterable[Mlf], inventory: Inventory) -> Iterator[str]:
    yield _OPENING
    for mlf in mlfs:
        clauses = [
            ("sentence", _list(map(quote, mlf.forms))),
            ("covers", _list(map(quote, covered_labels(mlf, inventory)))),
            *(("fact", _fact(fact, mlf, inventory)) for fact in mlf.facts),
        ]
        yield "\n" + "".join(f"{name}({quote(mlf.id)},{value}).\n" for name, value in clauses)


def _fact(fact: Fact, mlf: Mlf, inventory: Inventory) -> str:
    term = term_of(fact, mlf, inventory)
    arguments = list(map(_identifier, term.arguments))
    if inventory[fact.type].layout is not Layout.PLAIN:
        arguments = [_list(arguments)]
    host = [] if term.word is None else [quote(term.word), *map(_identifier, term.introduced)]
    return f"{quote(inventory[fact.type].label)}({','.join(host + arguments)})"


def _identifier(identifier: Identifier | None) -> str:
    """To Prolog, `_` would match every query, and `e-2.1` would hold a float."""
    return str(identifier).replace(".", "/") if identifier else "unsaid"


def _list(items: Iterable[str]) -> str:
    return f"[{','.join(items)}]"
