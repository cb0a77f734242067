"""A predicate's sense: the one of its lemma's that a classifier likes best, or one built for a new lemma."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from srl.engine.finding import spelling
from srl.engine.finding.nodes import Nodes, Numbers, as_keys
from srl.engine.finding.spelling import Spelling, Use
from srl.engine.finding.templates import Examples
from srl.engine.network import Network, Training, fit, keys_of

# Projected corpora give one lemma hundreds of senses, and each choice is an example to train on.
_COMMON_SENSES, _MOST_SENSES = 8, 40
_TRAINING = Training(width=16, epochs=5)
_TEMPLATES = """
    sense, rank, named rank, sense named, sense p.lemma, sense p.form, sense p.tag, sense p.edge,
    sense p.family, sense p.edges, sense p.children, sense p.child_tags, sense p.grandchildren,
    sense head.lemma, sense head.upos p.relation, sense before.form, sense after.form, sense after.tag,
    sense head.family p.relation, sense p.events,
    number p.events, number p.edges, number p.upos, number head.upos p.relation
"""


class SenseFinder(NamedTuple):
    """`inventory` has the senses of each lemma, commonest first."""

    inventory: dict[str, list[str]]
    spelling: Spelling
    network: Network

    def find(self, nodes: Nodes, predicates: Numbers) -> list[str]:
        words = _words(nodes, predicates)
        choices = [_choices(word, self.inventory) or [self.spelling.build(*word)] for word in words]
        odds = iter(_examples(nodes, predicates, words, choices).odds(self.network).tolist())
        return [max(senses, key=lambda _: next(odds)) if len(senses) > 1 else senses[0] for senses in choices]


def train(nodes: Nodes, senses: Mapping[int, str]) -> SenseFinder:
    """Learn from the predicates that have a sense. If none has, every sense found is empty."""
    predicates = np.array([predicate for predicate, sense in senses.items() if sense], np.int64)
    words = _words(nodes, predicates)
    named = filter(None, senses.values())
    uses = [Use(lemma, sense, children) for (lemma, children), sense in zip(words, named, strict=True)]
    inventory: dict[str, list[str]] = defaultdict(list)
    for (lemma, sense), _ in Counter((use.lemma, use.sense) for use in uses).most_common():
        if len(inventory[lemma]) < _MOST_SENSES:
            inventory[lemma].append(sense)
    choices = [_choices(word, inventory) for word in words]
    is_right = [
        sense == use.sense for use, own in zip(uses, choices, strict=True) if len(own) > 1 for sense in own
    ]
    features = _examples(nodes, predicates, words, choices).features()
    return SenseFinder(dict(inventory), spelling.learn(uses), fit(features, np.array(is_right), 2, _TRAINING))


class _Word(NamedTuple):
    lemma: str
    children: tuple[tuple[str, str], ...]


def _words(nodes: Nodes, predicates: Numbers) -> list[_Word]:
    families: list[list[tuple[str, str]]] = [[] for _ in predicates]
    owners, children = nodes.children(predicates)
    for owner, child in zip(owners.tolist(), children.tolist(), strict=True):
        families[owner].append((nodes.edges[child], nodes.tokens[child].lemma_or_form))
    lemmas = (nodes.tokens[predicate].lemma_or_form for predicate in predicates.tolist())
    return [_Word(lemma, tuple(family)) for lemma, family in zip(lemmas, families, strict=True)]


def _choices(word: _Word, inventory: Mapping[str, list[str]]) -> list[str]:
    """The lemma's common senses, and those of its rare ones that name a child."""
    senses = inventory.get(word.lemma, [])
    if len(senses) <= _COMMON_SENSES:
        return senses
    children = {lemma for _, lemma in word.children}
    rare = (sense for sense in senses[_COMMON_SENSES:] if _rest(sense, word.lemma) in children)
    return [*senses[:_COMMON_SENSES], *rare]


@lru_cache(maxsize=1 << 16)
def _rest(sense: str, lemma: str) -> str:
    return spelling.split(sense)[0].replace(lemma, "", 1).strip("_-")


def _examples(
    nodes: Nodes, predicates: Numbers, words: Sequence[_Word], choices: Sequence[list[str]]
) -> Examples:
    """An example for each sense of each predicate that has a choice."""
    owners: list[int] = []
    ranks: list[int] = []
    senses: list[str] = []
    named: list[int] = []
    for owner, (word, choice) in enumerate(zip(words, choices, strict=True)):
        if len(choice) > 1:
            owners += [owner] * len(choice)
            ranks += range(len(choice))
            senses += choice
            named += _naming(word, choice)
    traits = {
        "sense": keys_of(senses),
        "number": keys_of(spelling.split(sense)[1] for sense in senses),
        "rank": as_keys(np.minimum(np.array(ranks, np.int64), 3)),
        "named": as_keys(np.array(named, np.int64)),
    }
    return Examples(nodes, nodes.surroundings(predicates[owners]), traits, _TEMPLATES)


def _naming(word: _Word, senses: list[str]) -> list[int]:
    """Whether each sense names a child, as `give_up.01` does; whether any does; whether it is the lemma's."""
    children = {lemma for _, lemma in word.children}
    rests = [_rest(sense, word.lemma) for sense in senses]
    any_named = not children.isdisjoint(rests)
    return [4 * (rest in children) + 2 * any_named + (not rest) for rest in rests]
