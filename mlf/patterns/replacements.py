"""Putting other facts in place of those that a pattern has matched.

A replacement is written like a pattern, with the pattern's variables. Its words are those of their hosts,
whatever is written there, and `_` is an argument left unsaid.

>>> from mlf.inventory import DEFAULT_INVENTORY
>>> from mlf.patterns import Words, match
>>> facts = [Fact("evt", (Identifier("e", 2), Identifier("i", 1), Identifier("i", 3)))]
>>> pattern = parse_pattern("evt(please,E,[X,Y])", DEFAULT_INVENTORY)
>>> swap = parse_replacement("evt(_,E,[Y,X])", pattern, DEFAULT_INVENTORY)
>>> matches = match(pattern, facts, Words(["Tapes", "please", "Ann"], [], facts))
>>> [fact.key for fact in rewrite(facts, matches, swap)]
[('evt', (2, 3, 1))]
"""

from collections.abc import Sequence
from dataclasses import dataclass

from mlf.facts import Fact, Identifier
from mlf.inventory import OF_MEMBERS, Inventory, Layout
from mlf.patterns.goals import Goal, Pattern, Term, parse_pattern
from mlf.patterns.matching import Match
from treebank.errors import InputError


@dataclass(frozen=True)
class Replacement:
    pattern: Pattern
    goals: tuple[Goal, ...]
    inventory: Inventory


def parse_replacement(text: str, pattern: Pattern, inventory: Inventory) -> Replacement:
    """An empty text puts nothing in the matched facts' place."""
    goals = parse_pattern(text, inventory, known=pattern.variables).goals if text.strip() else ()
    for goal in goals:
        if not goal.places or not isinstance(goal.places[0], str):
            raise InputError(f"the first identifier of {goal.type} must be a variable of the pattern")
        if any(isinstance(term, Identifier) for term in goal.places):
            raise InputError(f"{goal.type} names a token by its number, which differs between sentences")
    return Replacement(pattern, goals, inventory)


def instantiate(replacement: Replacement, found: Match) -> list[Fact]:
    """The replacement's facts for one match. A variable that hosts one of them takes the sort of its type."""
    values: dict[Term, Identifier] = dict(found.bindings.items())
    for goal in replacement.goals:
        if (sort := replacement.inventory[goal.type].host) not in ("", OF_MEMBERS):
            values[goal.places[0]] = values[goal.places[0]]._replace(sort=sort)
    facts = []
    for goal in replacement.goals:
        identifiers = [values.get(term) for term in goal.places]
        if replacement.inventory[goal.type].layout is Layout.OPEN_LIST:
            identifiers = _with_the_rest(identifiers, goal, replacement.pattern, found)
        facts.append(Fact(goal.type, tuple(identifiers)))
    return facts


def rewrite(facts: Sequence[Fact], matches: Sequence[Match], replacement: Replacement) -> tuple[Fact, ...]:
    """The facts without those of any match, and with the replacement for each. Those in both stay put."""
    matched = {fact for found in matches for fact in found.facts}
    added = dict.fromkeys(fact for found in matches for fact in instantiate(replacement, found))
    return tuple(dict.fromkeys([*(fact for fact in facts if fact in added or fact not in matched), *added]))


def _with_the_rest(
    identifiers: list[Identifier | None], goal: Goal, pattern: Pattern, found: Match
) -> list[Identifier | None]:
    """Arguments beyond the end of both lists were never mentioned, so they stay."""
    for own, fact in zip(pattern.goals, found.facts, strict=True):
        if (own.type, own.places[:1]) == (goal.type, goal.places[:1]):
            mentioned = max(len(own.places), len(identifiers))
            identifiers += [*[None] * (mentioned - len(identifiers)), *fact.identifiers[mentioned:]]
            break
    while identifiers[-1] is None:
        identifiers.pop()
    return identifiers
