"""Telling the user what a target format has no place for."""

from collections import Counter
from collections.abc import Callable, Iterator

from treebank.errors import Problem
from treebank.sentence import Sentence

IDS = "sentence ids"
DOCUMENTS = "document boundaries"
LEMMAS = "lemmas"
UNIVERSAL_TAGS = "universal tags"
MORPHOLOGY = "morphology"
SECONDARY_EDGES = "secondary edges"
ROLES = "semantic roles"


class Losses:
    """A change to words or branches is reported for each sentence, a whole layer once with a count."""

    def __init__(self, title: str, report: Callable[[Problem], None]) -> None:
        self._title = title
        self._report = report
        self._counts: Counter[tuple[str, str]] = Counter()
        self._first: dict[tuple[str, str], Sentence] = {}

    def here(self, sentence: Sentence, what: str, remedy: str = "left out") -> None:
        self._tell(sentence, what, f"{remedy} in sentence {sentence.id}")

    def throughout(self, sentence: Sentence, what: str, remedy: str = "left out") -> None:
        self._counts[what, remedy] += 1
        self._first.setdefault((what, remedy), sentence)

    def check(self, sentence: Sentence, held: frozenset[str]) -> None:
        """Note each part of the sentence that is not among those held."""
        if sentence.tree.secondary and SECONDARY_EDGES not in held:
            self.here(sentence, SECONDARY_EDGES)
        for layer in _layers(sentence):
            if layer not in held:
                self.throughout(sentence, layer)

    def sum_up(self) -> None:
        for (what, remedy), count in self._counts.items():
            first = self._first[what, remedy]
            others = f" and {count - 1:,} more" if count > 1 else ""
            self._tell(first, what, f"{remedy} in sentence {first.id}{others}")

    def _tell(self, sentence: Sentence, what: str, outcome: str) -> None:
        self._report(Problem(sentence.file, sentence.line, f"{self._title} cannot hold {what}: {outcome}"))


def _layers(sentence: Sentence) -> Iterator[str]:
    _, lemmas, tags, universal_tags, morphology = zip(*sentence.tokens, strict=True)
    present = {
        IDS: sentence.id != str(sentence.position),
        DOCUMENTS: bool(sentence.document),
        LEMMAS: any(lemmas),
        # Where there is no other tag, the universal one takes its place.
        UNIVERSAL_TAGS: any(universal_tags) and any(tags),
        MORPHOLOGY: any(morphology),
        ROLES: bool(sentence.frames),
    }
    return (layer for layer, is_present in present.items() if is_present)
