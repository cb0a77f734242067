"""Merging several people's versions: what all of them have, and a choice wherever they differ.

Claims about the same place compete, so they make one difference. Here the place is the first letter:

>>> merged = merge([["a1", "b1", "c1"], ["a1", "b2"], ["a1", "b1"]], place=lambda claim: claim[0])
>>> merged.agreed
('a1',)
>>> for difference in merged.differences:
...     print([tuple(alternative) for alternative in difference])
[(('b1',), (0, 2)), (('b2',), (1,))]
[(('c1',), (0,)), ((), (1, 2))]

In frames, a place is a predicate's sense or one of its argument tokens:

>>> agent = Argument(1, "ARG0")
>>> one, other = ([Frame(2, "play.01", (agent, Argument(4, role)))] for role in ("ARG1", "ARG2"))
>>> merged = merge_frames([one, other])
>>> frames_of(merged.agreed)
(Frame(predicate=2, sense='play.01', arguments=(Argument(token=1, role='ARG0'),)),)
>>> [alternative.claims for alternative in merged.differences[0]]
[(Label(predicate=2, token=4, name='ARG1'),), (Label(predicate=2, token=4, name='ARG2'),)]
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from treebank.frames import Argument, Frame

Claim = TypeVar("Claim")
SENSE = 0


class Alternative(NamedTuple, Generic[Claim]):
    """What some versions, given by their positions, say about a place. They may say nothing."""

    claims: tuple[Claim, ...]
    versions: tuple[int, ...]


class Merged(NamedTuple, Generic[Claim]):
    """Each version is `agreed` plus its one alternative of each difference."""

    agreed: tuple[Claim, ...]
    differences: tuple[tuple[Alternative[Claim], ...], ...]


def merge(
    versions: Sequence[Iterable[Claim]],
    place: Callable[[Claim], Any],
    key: Callable[[Claim], Hashable] = lambda claim: claim,
) -> Merged[Claim]:
    """Claims with one `key` are the same. Differences come in the order of their places."""
    keyed = [{key(claim): claim for claim in version} for version in versions]
    agreed = {name: claim for name, claim in keyed[0].items() if all(name in each for each in keyed)}
    disputed: dict[Any, list[dict[Hashable, Claim]]] = {}
    for number, version in enumerate(keyed):
        for name, claim in version.items():
            if name not in agreed:
                disputed.setdefault(place(claim), [{} for _ in keyed])[number][name] = claim
    return Merged(tuple(agreed.values()), tuple(_alternatives(disputed[each]) for each in sorted(disputed)))


def _alternatives(said: list[dict[Hashable, Claim]]) -> tuple[Alternative[Claim], ...]:
    alike: dict[frozenset[Hashable], list[int]] = {}
    for number, claims in enumerate(said):
        alike.setdefault(frozenset(claims), []).append(number)
    return tuple(Alternative(tuple(said[each[0]].values()), tuple(each)) for each in alike.values())


class Label(NamedTuple):
    """The role of a token in a frame, or for the token `SENSE` the frame's sense."""

    predicate: int
    token: int
    name: str


def merge_frames(versions: Sequence[Sequence[Frame]]) -> Merged[Label]:
    """A frame that some version lacks is one choice as a whole, since its roles cannot stand without it."""
    shared = set.intersection(*({frame.predicate for frame in frames} for frames in versions))
    return merge(
        [labels_of(frames) for frames in versions],
        place=lambda label: (label.predicate, label.token if label.predicate in shared else SENSE),
    )


def labels_of(frames: Iterable[Frame]) -> list[Label]:
    return [
        Label(frame.predicate, token, name)
        for frame in frames
        for token, name in ((SENSE, frame.sense), *frame.arguments)
    ]


def frames_of(labels: Iterable[Label]) -> tuple[Frame, ...]:
    """Roles without a sense among the labels get a frame with an empty one."""
    senses: dict[int, str] = {}
    arguments: dict[int, list[Argument]] = {}
    for predicate, token, name in sorted(labels):
        own = arguments.setdefault(predicate, [])
        if token == SENSE:
            senses[predicate] = name
        else:
            own.append(Argument(token, name))
    return tuple(Frame(token, senses.get(token, ""), tuple(own)) for token, own in arguments.items())
