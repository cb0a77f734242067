"""Cutting a layer into the parts of a job, and telling a small job from a large one."""

from math import ceil
from typing import NamedTuple

from django.conf import settings
from django.db.models import QuerySet

from annotator.models import Corpus, Layer, Parse


class Span(NamedTuple):
    """The trees of a layer from one sentence key to another, both included, and how many they are."""

    layer: int
    first: int
    last: int
    size: int

    @property
    def parses(self) -> QuerySet[Parse]:
        return Parse.objects.filter(layer=self.layer, sentence__gte=self.first, sentence__lte=self.last)


def spans_of(layer: Layer) -> list[Span]:
    """As few as `PART_SIZE` allows, all of about one size."""
    keys = list(layer.parses.order_by("sentence_id").values_list("sentence_id", flat=True))
    count = ceil(len(keys) / settings.PART_SIZE)
    stretches = (keys[len(keys) * each // count : len(keys) * (each + 1) // count] for each in range(count))
    return [Span(layer.pk, each[0], each[-1], len(each)) for each in stretches]


def is_small(**corpus: object) -> bool:
    """Whether the corpus with these fields is too small for a pass over it to count as a long job."""
    return not Corpus.objects.filter(**corpus, sentence_count__gt=settings.PART_SIZE).exists()


def is_much_to_learn(*lessons: frozenset[int]) -> bool:
    """Whether it pays to share them among workers. To learn from a sentence is slower than to read it."""
    return bool(10 * sum(map(len, lessons)) > settings.PART_SIZE)
