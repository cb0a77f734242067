"""How far two people's frames agree, and in what they differ. Neither is taken to be right.

>>> def frames(*arguments):
...     return marks_of([(2, "play.01", arguments)])
>>> one, other = frames((1, "ARG0"), (4, "ARG1")), frames((1, "ARG0"), (4, "ARG2"), (5, "ARGM-TMP"))
>>> for difference in role_differences(one, other):
...     print(difference.cause.kind, *difference.cause.labels, difference.first, difference.second)
role ARG1 ARG2 (2, 4, 'ARG1') (2, 4, 'ARG2')
unmarked ARGM-TMP None (2, 5, 'ARGM-TMP')
"""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import Any, NamedTuple

from treebank.merging import SENSE

# A token with two roles in one frame has one label, made of both. No role can hold this character.
BOTH = "|"

Marks = dict[tuple[int, int], str]


class Kind(StrEnum):
    """Facts can differ in the first three ways, frames in the rest."""

    MISSING = "missing"
    ARGUMENTS = "arguments"
    TYPE = "type"
    ROLE = "role"
    UNMARKED = "unmarked"
    PREDICATE = "predicate"
    SENSE = "sense"


class Cause(NamedTuple):
    """A kind of difference, and the fact types or roles that it is about, in alphabetical order."""

    kind: Kind
    labels: tuple[str, ...] = ()


class Difference(NamedTuple):
    """What each of two people says: a fact's key, a (predicate, token, label), or None."""

    cause: Cause
    first: Any
    second: Any


def marks_of(frames: Iterable[tuple[int, str, Iterable[tuple[int, str]]]]) -> Marks:
    """The label at each (predicate, token). A predicate's sense is at its token `SENSE`."""
    marks = {}
    for predicate, sense, arguments in frames:
        marks[predicate, SENSE] = sense
        for token, role in arguments:
            other = marks.get((predicate, token))
            marks[predicate, token] = BOTH.join(sorted({role, *other.split(BOTH)})) if other else role
    return marks


def role_differences(first: Marks, second: Marks) -> Iterator[Difference]:
    """A frame that one of them lacks is one difference, however many arguments it has."""
    for place in sorted({place for place, _ in first.items() ^ second.items()}):
        predicate, token = place
        labels = tuple(sorted(marks[place] for marks in (first, second) if place in marks))
        if token == SENSE:
            cause = Cause(Kind.SENSE if len(labels) == 2 else Kind.PREDICATE)
        elif (predicate, SENSE) in first and (predicate, SENSE) in second:
            cause = Cause(Kind.ROLE if len(labels) == 2 else Kind.UNMARKED, labels)
        else:
            continue
        yield Difference(
            cause, *((*place, each[place]) if place in each else None for each in (first, second))
        )
