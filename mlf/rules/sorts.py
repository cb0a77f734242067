"""Gives facts their identifiers: an argument has the sort of what its token hosts.

>>> from mlf.inventory import DEFAULT_INVENTORY
>>> keys = [("evt", (1,)), ("member", (1, 2)), ("group", (2,)), ("prop", (4, 2))]
>>> [" ".join(map(str, fact.identifiers)) for fact in with_sorts(keys, DEFAULT_INVENTORY)]
['e-1', 'e-1 e-2', 'e-2', 'r-4 e-2']
"""

from collections.abc import Sequence

from mlf.facts import Fact, Identifier
from mlf.inventory import OF_MEMBERS, Inventory

_DEFAULT_SORT = "i"

Key = tuple[str, tuple[int, ...]]


def with_sorts(keys: Sequence[Key], inventory: Inventory, among: Sequence[Key] | None = None) -> list[Fact]:
    """The fact for each type and tokens. Sorts come from these facts, or from those they stand `among`."""
    sorts = _token_sorts(keys if among is None else among, inventory)
    facts = []
    for name, tokens in keys:
        identifiers = [
            Identifier(sorts.get(token, _DEFAULT_SORT), token) if token else None for token in tokens
        ]
        if (host := inventory[name].host) not in ("", OF_MEMBERS):
            identifiers[0] = Identifier(host, tokens[0])
        facts.append(Fact(name, tuple(identifiers)))
    return facts


def _token_sorts(keys: Sequence[Key], inventory: Inventory) -> dict[int, str]:
    order = {name: place for place, name in enumerate(inventory)}
    hosted: dict[int, str] = {}
    first_members: dict[int, int] = {}
    for name, tokens in sorted(keys, key=lambda key: (order[key[0]], key[1])):
        fact_type = inventory[name]
        if fact_type.joins:
            first_members.setdefault(tokens[1], tokens[0])
        elif fact_type.host not in ("", OF_MEMBERS):
            hosted.setdefault(tokens[0], fact_type.host)
    return {group: _group_sort(group, first_members, hosted) for group in first_members} | hosted


def _group_sort(token: int, first_members: dict[int, int], hosted: dict[int, str]) -> str:
    """A member may be a group itself, and careless rules may make groups members of each other."""
    seen = set()
    while token not in hosted and token in first_members and token not in seen:
        seen.add(token)
        token = first_members[token]
    return hosted.get(token, _DEFAULT_SORT)
