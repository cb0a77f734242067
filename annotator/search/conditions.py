"""What a search can ask of a sentence besides the filters that the database answers."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from annotator.models import Corpus, Sentence

MOST_MATCHES = 20

Numbers = Mapping[int, int]
"""The numbers of some sentences of one corpus by their keys, in order."""


class Verdict(NamedTuple):
    """The keys of the sentences that pass, since the last verdict and `through` the one of this number."""

    through: int
    passing: Sequence[int] = ()
    too_costly: Sequence[int] = ()


class Match(NamedTuple):
    """`tokens` are to be highlighted. `variables` has the tokens that each one stands for."""

    condition: str
    tokens: list[int]
    variables: Mapping[str, list[int]] = {}
    text: str = ""
    suggested: bool = False


class Condition(Protocol):
    """Made for one search, so it may remember what it has seen."""

    def sift(self, corpus: Corpus, numbers: Numbers) -> Iterator[Verdict]:
        """In short steps, after any of which the search may stop."""

    def matches(self, sentences: Sequence[Sentence]) -> Mapping[int, list[Match]]:
        """Of sentences that have passed, by key. At most `MOST_MATCHES` each."""
