"""The words that a reader would take for an answer, given the identifier at its heart.

>>> from mlf.inventory import DEFAULT_INVENTORY
>>> from mlf.notation import parse_fact
>>> forms = "Take a cable and two new batteries".split()
>>> lines = ["member(i-3,i-4)", "member(i-7,i-4)", "quant(two,r-5,i-7)", "prop(new,r-6,i-7)"]
>>> facts = [parse_fact(line, forms, DEFAULT_INVENTORY) for line in lines]
>>> text_of(phrase([Identifier("i", 4)], facts, Words(forms, [], facts)), forms)
'cable and two new batteries'
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise

from mlf import conventions as types
from mlf.asking.implied import is_among, related
from mlf.asking.vocabulary import DISCOURSE_WORDS, PRONOUNS
from mlf.facts import Fact, Identifier
from mlf.patterns.words import Words

# In each of these the first identifier belongs to the phrase of the second.
_MODIFYING = (
    types.PROPERTY,
    types.QUANTIFIER,
    types.PARTICLE,
    types.COMPOUND,
    types.POSSESSION,
    types.MEMBER,
    types.PREPOSITION,
)
_LONGEST_GAP = 3


def phrase(
    heads: Iterable[Identifier], facts: Sequence[Fact], words: Words, apart: Collection[Identifier] = ()
) -> list[int]:
    """The tokens of the heads with all that modifies them, but for what is set `apart`."""
    same = related(facts, types.SAME)
    same += [pair[::-1] for pair in same]
    reached = {_antecedent(head, same, words) for head in heads}
    inside = set(reached)
    parts = [*_parts(facts), *(pair for pair in same if not _has_pronoun(pair, words))]
    parts = [(whole, part) for whole, part in parts if not is_among(part, words, DISCOURSE_WORDS)]
    while reached := {part for whole, part in parts if whole in reached and part not in apart} - inside:
        inside |= reached
    return _without_gaps(sorted({each.token for each in inside}), facts)


def text_of(tokens: Sequence[int], forms: Sequence[str]) -> str:
    pieces = [forms[token - 1] for token in tokens[:1]]
    for before, token in pairwise(tokens):
        space = " … " if token > before + 1 else "" if forms[token - 1] in (",", "'s", "'") else " "
        pieces.append(space + forms[token - 1])
    return "".join(pieces)


def _antecedent(head: Identifier, same: list[tuple[Identifier, Identifier]], words: Words) -> Identifier:
    return next((other for one, other in same if one == head and is_among(head, words, PRONOUNS)), head)


def _has_pronoun(pair: tuple[Identifier, Identifier], words: Words) -> bool:
    return any(is_among(each, words, PRONOUNS) for each in pair)


def _parts(facts: Sequence[Fact]) -> Iterator[tuple[Identifier, Identifier]]:
    """Each identifier with one that its phrase takes in."""
    statements = {fact.identifiers[0] for fact in facts if fact.type == types.HOLDS}
    statements |= {
        fact.identifiers[-1] for fact in facts if fact.type in (types.VERB, types.LINK, types.NEGATION)
    }
    for fact in facts:
        first, *others = fact.identifiers
        if not first or not others:
            continue
        if fact.type == types.VERB or (fact.type == types.PROPERTY and first in statements):
            yield from ((first, each) for each in others if each)
        elif fact.type in _MODIFYING and others[0]:
            yield others[0], first
            yield from ((first, each) for each in others[1:] if each)


def _without_gaps(tokens: list[int], facts: Sequence[Fact]) -> list[int]:
    """Articles, commas and auxiliaries host nothing, but belong to the words around them."""
    hosts = {token for fact in facts for token in fact.tokens}
    gaps = (range(before + 1, after) for before, after in pairwise(tokens))
    return sorted(
        {*tokens}.union(*(gap for gap in gaps if len(gap) <= _LONGEST_GAP and hosts.isdisjoint(gap)))
    )
