"""What the notation shows of an MLF beyond the identifiers that its facts hold."""

from typing import NamedTuple

from mlf.facts import Fact, Identifier
from mlf.files import Mlf
from mlf.inventory import Inventory


class Term(NamedTuple):
    """A fact in parts. One without a host has no `word` and introduces nothing."""

    word: str | None
    introduced: tuple[Identifier, ...]
    arguments: tuple[Identifier | None, ...]


def term_of(fact: Fact, mlf: Mlf, inventory: Inventory) -> Term:
    fact_type, host = inventory[fact.type], fact.identifiers[0]
    if not fact_type.host or not host:
        return Term(None, (), fact.identifiers)
    introduced = (host._replace(sort="r"), host) if fact_type.reified else (host,)
    return Term(mlf.forms[host.token - 1], introduced, fact.identifiers[1:])
