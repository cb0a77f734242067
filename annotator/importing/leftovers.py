"""Clearing away the hidden rows of imports that never published. The uploads stay, for a retry."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from django.db.models import Exists, Max, OuterRef
from django.utils import timezone

from annotator.models import Annotation, Corpus, Import, Layer, Parse, Sentence
from annotator.reading import in_batches
from jobs.models import RETRIABLE, Job
from jobs.recovery import LOST_AFTER
from jobs.running import Stopped
from treebank.errors import WorkbenchError

BATCHES_A_TICK = 4


@contextmanager
def leaving_nothing(job: Job) -> Iterator[None]:
    """Clears up before an attempt at an import, and after one that is refused or cancelled."""
    discard_leftovers(job)
    try:
        yield
    except (WorkbenchError, Stopped):
        discard_leftovers(job)
        raise


def discard_leftovers(job: Job) -> None:
    """Delete what this attempt at an import and earlier ones wrote, but nothing of a later one."""
    for _ in _discarding(job):
        pass


def discard_abandoned() -> None:
    """A killed worker cannot clear up after itself, so each tick does a little of that."""
    unfinished = Import.objects.filter(
        Exists(Corpus.objects.filter(origin=OuterRef("pk")))
        | Exists(Layer.objects.filter(pending=OuterRef("pk")))
        | Exists(Annotation.objects.filter(origin=OuterRef("pk"))),
        published=False,
    )
    ended = Job.objects.filter(
        kind__in=["import", "layer"], state__in=RETRIABLE, finished_at__lt=timezone.now() - LOST_AFTER
    )
    if job := ended.filter(parameters__import__in=list(unfinished.values_list("pk", flat=True))).first():
        list(islice(_discarding(job), BATCHES_A_TICK))


def _discarding(job: Job) -> Iterator[None]:
    """Pauses after each short transaction."""
    origin = job.parameters["import"]
    hidden = Corpus.objects.filter(origin=origin, project=None, deleted_at=None)
    corpora = list(hidden.values_list("pk", flat=True))
    layers = list(Layer.objects.filter(pending=origin).values_list("pk", flat=True))
    annotations = Annotation.objects.filter(origin=origin, origin__published=False)
    last = annotations.aggregate(last=Max("pk", default=0))["last"]
    # Asked only after the rows are picked: whatever an attempt writes from now on is not among them.
    if not Job.objects.filter(pk=job.pk, attempt=job.attempt).exists():
        return
    for batch in in_batches(Sentence.objects.filter(corpus__in=corpora), "pk"):
        Sentence.objects.filter(pk__in=[key for (key,) in batch]).only("pk").delete()
        yield
    Corpus.objects.filter(pk__in=corpora).delete()
    for batch in in_batches(Parse.objects.filter(layer__in=layers), "pk"):
        Parse.objects.filter(pk__in=[key for (key,) in batch]).delete()
        yield
    Layer.objects.filter(pk__in=layers).delete()
    for batch in in_batches(annotations.filter(pk__lte=last), "pk"):
        Annotation.objects.filter(pk__in=[key for (key,) in batch]).delete()
        yield
