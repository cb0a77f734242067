"""Which sentence comes next."""

from django.db.models import Exists, OuterRef

from annotator.models import Corpus, Gold, Sentence


def next_sentence(corpus: Corpus, task: str, after: Sentence | None = None) -> Sentence | None:
    """The next sentence without gold in document order, going round to the start."""
    has_gold = Exists(Gold.objects.filter(sentence=OuterRef("pk"), task=task))
    waiting = corpus.sentences.filter(~has_gold).order_by("number")
    number = after.number if after else 0
    return waiting.filter(number__gt=number).first() or waiting.filter(number__lt=number).first()
