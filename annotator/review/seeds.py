"""Events made from frames, to offer where the rules found none."""

import re
from collections.abc import Iterable, Mapping, Sequence

from mlf.facts import Fact
from mlf.inventory import Inventory, Layout
from mlf.rules.sorts import with_sorts
from treebank.frames import Frame
from treebank.heads import to_dependencies
from treebank.sentence import Sentence

UNSAID = 0
_CORE_ROLE = re.compile(r"(?P<reference>R-)?A(?:RG)?(?P<number>\d)")
_SUBJECT = re.compile(r"[nc]subj|SBJ?", re.IGNORECASE)
# Nouns and adjectives, in the universal, the Penn and the Stuttgart-Tübingen tags.
_NOMINAL = re.compile(r"NOUN|PROPN|ADJ[AD]?|NN.*|NE|JJ.*")
_HELPER = re.compile(r"cop|aux.*")


def seed_facts(
    sentence: Sentence,
    frames: Iterable[Frame],
    inventory: Inventory,
    roles: Mapping[str, Iterable[str]],
    among: Sequence[Fact] = (),
) -> list[Fact]:
    """An event for each full verb with core arguments. `roles` are each sense's, as far as they are known.

    Events are of the first type that has a host and any number of arguments.
    """
    event = next((each for each in inventory.values() if each.host and each.layout is Layout.OPEN_LIST), None)
    if event is None:
        return []
    keys = [
        (event.name, (frame.predicate, *arguments))
        for frame in frames
        if _is_event(sentence, frame.predicate)
        and (arguments := _deep_arguments(sentence, frame, roles.get(frame.sense)))
    ]
    return with_sorts(keys, inventory, among=[*(fact.key for fact in among), *keys])


def _is_event(sentence: Sentence, predicate: int) -> bool:
    """PropBank also has frames for nouns, adjectives, copulas and auxiliaries, which seldom host events."""
    token = sentence.tokens[predicate - 1]
    return not (
        _NOMINAL.fullmatch(token.upos or token.tag) or _HELPER.fullmatch(sentence.tree.edges[predicate])
    )


def _deep_arguments(sentence: Sentence, frame: Frame, roles: Iterable[str] | None) -> list[int]:
    """The core arguments in order, after an unsaid one where the agent is left out, as in a passive."""
    core = [(found, token) for token, role in frame.arguments if (found := _CORE_ROLE.fullmatch(role))]
    # A relative pronoun gives way to its antecedent, and of two with one role the first stands for both.
    tokens = {int(role["number"]): token for role, token in reversed(core) if not role["reference"]}
    arguments = [tokens[number] for number in sorted(tokens)]
    if not tokens or 0 in tokens or (roles is not None and {"ARG0", "A0"}.isdisjoint(roles)):
        return arguments
    # In "the chain broke" the agent is not left out: the patient is the subject of an active verb.
    edges = to_dependencies(sentence).tree.edges
    active = any(_SUBJECT.fullmatch(edges[token]) for _, token in core)
    return arguments if active else [UNSAID, *arguments]
