"""Which sentence comes next."""

from collections.abc import Sequence

from django.db.models import Exists, OuterRef

from annotator.models import Corpus, Flag, Gold, Sentence


def next_sentence(
    corpus: Corpus, task: str, after: Sentence | None = None, without: Sequence[int] = ()
) -> Sentence | None:
    """The next sentence with no gold and no open flag, in document order, going round to the start.

    `without` holds the keys of sentences whose saves are still on their way.
    """
    has_gold = Exists(Gold.objects.filter(sentence=OuterRef("pk"), task=task))
    is_flagged = Exists(Flag.objects.filter(sentence=OuterRef("pk"), resolved_at=None))
    waiting = corpus.sentences.filter(~has_gold, ~is_flagged).exclude(pk__in=without).order_by("number")
    number = after.number if after else 0
    return waiting.filter(number__gt=number).first() or waiting.filter(number__lt=number).first()
