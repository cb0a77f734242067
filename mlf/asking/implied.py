"""What a sentence's facts say without having a fact for it.

`where(E,X)`, `when(E,X)`, `why(E,X)` and `how(E,X)` gather the prepositions, adverbs and clauses that can
answer such a question. `not(E)` also holds under a negated modal, and beside "kein" or "never".

>>> from mlf.notation import parse_fact
>>> forms = "Never ride at night".split()
>>> lines = ["prop(Never,r-1,e-2)", "evt(ride,e-2,[])", "prep(at,r-3,[e-2,i-4])"]
>>> facts = [parse_fact(line, forms, DEFAULT_INVENTORY) for line in lines]
>>> [fact.key for fact in implied_facts(facts, Words(forms, [], facts), {"not", "when", "where"})]
[('not', (2,)), ('when', (2, 4, 3))]
"""

import re
from collections.abc import Collection, Iterator, Sequence

from mlf import conventions as types
from mlf.asking import vocabulary
from mlf.asking.vocabulary import Asks
from mlf.facts import Fact, Identifier
from mlf.inventory import DEFAULT_INVENTORY, FactType, Inventory
from mlf.patterns.matching import Unifier
from mlf.patterns.words import Words, fold

CIRCUMSTANCES = (Asks.WHERE.value, Asks.WHEN.value, Asks.WHY.value, Asks.HOW.value)
IMPLIED = (*CIRCUMSTANCES, types.NEGATION)
_DATE_OR_HOUR = re.compile(r"(1[0-9]|20)[0-9]{2}s?|[0-9]{1,2}([:.][0-9]{2})+|[0-9]{1,2} ?[ap]\.?m\.?")


def with_implied_types(inventory: Inventory) -> Inventory:
    """The types that a question may use."""
    added = {name: FactType(name, "", ("event", "answer")) for name in CIRCUMSTANCES}
    return {types.NEGATION: DEFAULT_INVENTORY[types.NEGATION], **added, **inventory}


def implied_facts(facts: Sequence[Fact], words: Words, wanted: Collection[str]) -> list[Fact]:
    """The new ones of the wanted types. A circumstance may end in the word that marks it."""
    found = []
    if types.NEGATION in wanted:
        found += [Fact(types.NEGATION, (each,)) for each in sorted(negated(facts, words))]
    if any(name in wanted for name in CIRCUMSTANCES):
        found += [each for each in _circumstances(facts, words) if each.type in wanted]
    return [each for each in dict.fromkeys(found) if each not in facts]


def related(facts: Sequence[Fact], name: str) -> list[tuple[Identifier, Identifier]]:
    """The first two identifiers of each fact of this type that has them."""
    pairs = (fact.identifiers[:2] for fact in facts if fact.type == name and len(fact.identifiers) > 1)
    return [(first, second) for first, second in pairs if first and second]


def is_among(identifier: Identifier | None, words: Words, listed: Collection[str]) -> bool:
    if identifier is None:
        return False
    return fold(words.forms[identifier.token - 1]) in listed or fold(words.lemma(identifier.token)) in listed


def is_modal(fact: Fact) -> bool:
    """Its only argument is a clause."""
    arguments = fact.identifiers[1:]
    return fact.type == types.VERB and [each and each.sort for each in arguments] in (
        [types.EVENT],
        [types.REIFIER],
    )


def negated(facts: Sequence[Fact], words: Words) -> set[Identifier]:
    found = {fact.identifiers[0] for fact in facts if fact.type == types.NEGATION}
    found |= {
        event for word, event in related(facts, types.PROPERTY) if is_among(word, words, vocabulary.NEVER)
    }
    none = {thing for word, thing in related(facts, types.QUANTIFIER) if is_among(word, words, vocabulary.NO)}
    events = {fact.identifiers[0]: fact for fact in facts if fact.type == types.VERB}
    for event, fact in events.items():
        if any(each in none or is_among(each, words, vocabulary.NOBODY) for each in fact.identifiers[1:]):
            found.add(event)
    below = [(event, each) for event, fact in events.items() for each in _governed(fact, events)]
    below += [(group, member) for member, group in related(facts, types.MEMBER)]
    while reached := {inner for outer, inner in below if outer in found} - found:
        found |= reached
    return set(filter(None, found | none))


def _governed(fact: Fact, events: dict[Identifier | None, Fact]) -> Iterator[Identifier | None]:
    """What a modal governs, and a clause with the verb's own subject, as in "did not want to sell"."""
    for each in fact.identifiers[1:]:
        if is_modal(fact) or (each in events and events[each].identifiers[1:2] == fact.identifiers[1:2]):
            yield each


def unifier(facts: Sequence[Fact]) -> Unifier | None:
    """Lets a group stand for each of its members, and either of two that are the same for the other."""
    steps = [*related(facts, types.SAME), *related(facts, types.MEMBER)]
    if not steps:
        return None
    within: dict[Identifier, set[Identifier]] = {}
    for inner, outer in steps + [pair[::-1] for pair in related(facts, types.SAME)]:
        within.setdefault(outer, set()).add(inner)

    def stands_for(outer: Identifier, inner: Identifier) -> bool:
        seen, reached = {outer}, {outer}
        while reached := {each for one in reached for each in within.get(one, ())} - seen:
            seen |= reached
        return inner in seen

    def unify(known: Identifier, met: Identifier) -> Identifier | None:
        # The narrower one is kept, so that no variable is two members of a group at once.
        return known if stands_for(met, known) else met if stands_for(known, met) else None

    return unify


def _circumstances(facts: Sequence[Fact], words: Words) -> Iterator[Fact]:
    events = [fact.identifiers for fact in facts if fact.type == types.VERB]
    for event, *arguments in events:
        # "Looks new" has the adjective for an argument.
        qualities = (each for each in arguments[1:] if each and each.sort == types.REIFIER)
        yield from (Fact(Asks.HOW.value, (event, each)) for each in qualities)
    yield from _bare_times(facts, [event for event, *_ in events if event], words)
    for found in filter(None, (_circumstance(fact, words) for fact in facts)):
        yield found
        modified, *answer = found.identifiers
        situates = found.type in (Asks.WHERE, Asks.WHEN)
        for event, *arguments in events:
            subject = next(iter(arguments), None)
            # In "found a nail in the tyre", parsers hang the place from the verb or from its object.
            if modified in arguments[1:] and situates:
                yield Fact(found.type, (event, *answer))
            # A subject is where its event is, and a modal's circumstance is that of its clause.
            elif modified == event and subject and (situates or subject.sort == types.EVENT):
                yield Fact(found.type, (subject, *answer))


def _bare_times(facts: Sequence[Fact], events: list[Identifier], words: Words) -> Iterator[Fact]:
    """No fact relates "this morning" to its event, so the nearest is taken."""
    used = {
        each
        for fact in facts
        if fact.type not in (types.PROPERTY, types.QUANTIFIER)
        for each in fact.identifiers[1:]
    }
    used |= {
        fact.identifiers[0] for fact in facts if fact.type in (types.COMPOUND, types.POSSESSION, types.MEMBER)
    }
    for fact in facts:
        noun = fact.identifiers[0]
        if (
            fact.type == types.THING
            and noun
            and events
            and noun not in used
            and _of_adverb(noun, words) is Asks.WHEN
        ):
            _, event = min((abs(each.token - noun.token), each) for each in events)
            before = Identifier(types.REIFIER, noun.token - 1)
            points = noun.token > 1 and is_among(before, words, vocabulary.DEMONSTRATIVES)
            yield Fact(Asks.WHEN.value, (event, noun, *[before] * points))


def _circumstance(fact: Fact, words: Words) -> Fact | None:
    if fact.type == types.PROPERTY and len(fact.identifiers) == 2:
        adverb, modified = fact.identifiers
        asks = _of_adverb(adverb, words)
        return Fact(asks.value, (modified, adverb)) if asks and modified else None
    if fact.type in (types.PREPOSITION, types.LINK) and len(fact.identifiers) == 3 and all(fact.identifiers):
        marker, modified, answer = fact.identifiers
        asks = next(
            (each for each, marks in vocabulary.MARKERS.items() if is_among(marker, words, marks)), None
        )
        if fact.type == types.PREPOSITION and not asks:
            asks = _of_preposition(marker, answer, words)
        return Fact(asks.value, (modified, answer, marker)) if asks else None
    return None


def _of_adverb(adverb: Identifier | None, words: Words) -> Asks | None:
    if is_among(adverb, words, vocabulary.TIME_ADVERBS) or _is_time(adverb, words):
        return Asks.WHEN
    if is_among(adverb, words, vocabulary.PLACE_ADVERBS):
        return Asks.WHERE
    return None if is_among(adverb, words, vocabulary.NEVER | vocabulary.DISCOURSE_WORDS) else Asks.HOW


def _of_preposition(marker: Identifier | None, answer: Identifier | None, words: Words) -> Asks | None:
    if _is_time(answer, words) or is_among(answer, words, vocabulary.NUMBERS):
        return Asks.WHEN if is_among(marker, words, vocabulary.TIME_PREPOSITIONS) else None
    return Asks.WHERE if is_among(marker, words, vocabulary.PLACE_PREPOSITIONS) else None


def _is_time(identifier: Identifier | None, words: Words) -> bool:
    form = fold(words.forms[identifier.token - 1]) if identifier else ""
    singulars = {form.removesuffix(ending) for ending in ("", *vocabulary.PLURAL_ENDINGS)}
    return bool(singulars & vocabulary.TIME_NOUNS or _DATE_OR_HOUR.fullmatch(form))
