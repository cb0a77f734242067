"""Semantic roles: a predicate token and its labelled argument tokens."""

from dataclasses import dataclass
from typing import NamedTuple


class Argument(NamedTuple):
    """A token with two roles in one frame is two arguments. `V` and `C-V` mark the predicate and are none."""

    token: int
    role: str


@dataclass(frozen=True, slots=True)
class Frame:
    """`sense` is empty where none is known; the arguments are in token order."""

    predicate: int
    sense: str = ""
    arguments: tuple[Argument, ...] = ()
