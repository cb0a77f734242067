"""Writing gold. Whoever does so locks the sentences first, so that a check of the old gold still holds."""

from collections.abc import Iterable

from django.db.models import QuerySet

from annotator.models import Gold, Sentence
from annotator.reading import BATCH


def locking(sentences: QuerySet[Sentence]) -> QuerySet[Sentence, int]:
    """Their keys. Reading these takes the locks, always in the same order."""
    # PostgreSQL's stronger lock would also stop a job that stores suggestions, and could deadlock with it.
    return sentences.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True)


def replace_gold(gold: Iterable[Gold]) -> None:
    Gold.objects.bulk_create(
        gold,
        BATCH,
        update_conflicts=True,
        unique_fields=["sentence", "task"],
        update_fields=["revision", "origin", "chosen_at"],
    )
