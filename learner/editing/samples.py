"""As many of a layer's sentences as one request has time for."""

from collections.abc import Iterator
from time import monotonic
from typing import NamedTuple

from more_itertools import chunked

from annotator.models import Layer, Task
from annotator.reading import gold_mlfs, gold_of, parsed
from annotator.rounds import withheld
from mlf.files import Mlf
from treebank.sentence import Sentence

MOST_SENTENCES = 1000
SECONDS = 1.5
_BATCH = 100


class Case(NamedTuple):
    key: int
    sentence: Sentence
    gold: Mlf | None


class Sample:
    """The sentences with gold, or those without, in corpus order. It counts those that were `seen`."""

    def __init__(self, layer: Layer, *, with_gold: bool, after: int = 0, leaving_out: int = 0) -> None:
        self._gold = gold_of(layer.corpus_id, Task.MLF)
        parses, annotated = layer.parses.exclude(sentence=leaving_out), self._gold.values("sentence")
        others = parses.exclude(sentence__in=annotated).exclude(sentence__in=withheld(Task.MLF))
        self._parses = parses.filter(sentence__in=annotated) if with_gold else others
        self.total = self._parses.count()
        self.seen = 0
        self.last = after

    @property
    def more(self) -> bool:
        return self._parses.filter(sentence__gt=self.last).exists()

    def __iter__(self) -> Iterator[Case]:
        deadline = monotonic() + SECONDS
        onward = self._parses.filter(sentence__gt=self.last).order_by("sentence_id")
        keys = list(onward.values_list("sentence_id", flat=True)[:MOST_SENTENCES])
        for batch in chunked(keys, _BATCH):
            for case in self._cases(batch):
                self.seen, self.last = self.seen + 1, case.key
                yield case
                if monotonic() > deadline:
                    return

    def _cases(self, keys: list[int]) -> Iterator[Case]:
        gold = next(gold_mlfs(self._gold.filter(sentence__in=keys)), {})
        for batch in parsed(self._parses.filter(sentence__in=keys)):
            yield from (Case(key, sentence, gold.get(key)) for key, sentence in batch.items())
