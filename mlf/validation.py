"""What is wrong with facts: `malformed` ones cannot be stored, `findings` are only warnings.

>>> from mlf.inventory import DEFAULT_INVENTORY
>>> fact = Fact("prop", (Identifier("r", 2), Identifier("i", 3)))
>>> malformed(fact, 2, DEFAULT_INVENTORY)
'there is no token 3: the sentence has 2'
>>> [finding.message for finding in findings([fact], DEFAULT_INVENTORY)]
['no fact introduces i-3']
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mlf.facts import Fact, Identifier
from mlf.inventory import OF_MEMBERS, FactType, Inventory, Layout

IDENTIFIER = re.compile(r"([a-z]+)-([0-9]{1,9})(?:\.([0-9]{1,9}))?")


class Finding(NamedTuple):
    fact: Fact
    message: str


def malformed(fact: Fact, token_count: int, inventory: Inventory) -> str | None:
    """Why the fact cannot belong to a sentence of this length, or None if it can."""
    if fact.type not in inventory:
        return unknown_type(fact.type, inventory)
    if not fact.identifiers or fact.identifiers[0] is None:
        return f"the first identifier of {inventory[fact.type].label} cannot be left unsaid"
    for identifier in filter(None, fact.identifiers):
        if not 0 < identifier.token <= token_count:
            return f"there is no token {identifier.token}: the sentence has {token_count}"
        if not IDENTIFIER.fullmatch(str(identifier)):
            return f"{identifier} is not an identifier such as i-3"
    return _wrong_arity(fact, inventory[fact.type])


def unknown_type(name: str, inventory: Inventory) -> str:
    labels = ", ".join(each.label for each in inventory.values())
    return f"{name!r} is not a fact type; the types are {labels}"


def _wrong_arity(fact: Fact, fact_type: FactType) -> str | None:
    label = fact_type.label
    if fact_type.layout is Layout.OPEN_LIST:
        return None if fact.identifiers[-1] else f"the arguments of {label} cannot end in an unsaid one"
    given = len(fact.identifiers) - bool(fact_type.host)
    if given == len(fact_type.arguments):
        return None
    wanted = f"{len(fact_type.arguments)} ({', '.join(fact_type.arguments)})" if fact_type.arguments else "0"
    return f"wrong number of arguments: {label} takes {wanted}, not {given}"


def findings(facts: Iterable[Fact], inventory: Inventory) -> list[Finding]:
    """What an annotator should look at again, in the order of the facts."""
    typed = [(fact, inventory[fact.type]) for fact in facts if fact.type in inventory]
    introduced = {identifier for fact, fact_type in typed for identifier in _introduces(fact, fact_type)}
    firsts: dict[tuple[str, Identifier | None], Fact] = {}
    found = []
    for fact, fact_type in typed:
        found += [Finding(fact, message) for message in _doubts(fact, fact_type, introduced)]
        host = fact.identifiers[0]
        if fact_type.host and not fact_type.several and firsts.setdefault((fact.type, host), fact) != fact:
            found.append(Finding(fact, f"{host} already has another {fact_type.label}"))
    return found


def _introduces(fact: Fact, fact_type: FactType) -> Iterator[Identifier]:
    host, group = fact.identifiers[0], fact.identifiers[-1]
    if fact_type.host and host:
        yield host
        if fact_type.reified:
            yield host._replace(sort="r")
    if fact_type.joins and group:
        yield group


def _doubts(fact: Fact, fact_type: FactType, introduced: set[Identifier]) -> Iterator[str]:
    host, *others = fact.identifiers
    if host and fact_type.host not in ("", OF_MEMBERS, host.sort):
        yield f"{fact_type.label} introduces {host._replace(sort=fact_type.host)}, not {host}"
    if host in others:
        yield f"{host} is related to itself"
    for identifier in dict.fromkeys(filter(None, fact.identifiers)):
        if identifier not in introduced:
            yield f"no fact introduces {identifier}"
