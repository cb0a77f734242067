"""Clearing away the hidden rows of imports that never published. The uploads stay a week, for a retry."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import islice

from django.db import transaction
from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from annotator.models import Annotation, Corpus, Import, Layer, Parse, Sentence, Upload
from annotator.reading import in_batches
from jobs.models import RETRIABLE, Job
from jobs.recovery import LOST_AFTER
from jobs.running import Stopped
from treebank.errors import WorkbenchError

BATCHES_A_TICK = 4
UPLOADS_KEPT = timedelta(days=7)


def import_of(job: Job) -> Import:
    if origin := Import.objects.filter(pk=job.parameters["import"]).first():
        return origin
    raise WorkbenchError(
        f"The files of a failed import are kept for {UPLOADS_KEPT.days} days. Upload them again."
    )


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
    if job := _ended_jobs(Import.objects.filter(_has_rows()), LOST_AFTER).first():
        list(islice(_discarding(job), BATCHES_A_TICK))


def expire_uploads() -> None:
    """One import a tick. The lock keeps a retry from starting meanwhile."""
    expired = _ended_jobs(Import.objects.exclude(_has_rows()), UPLOADS_KEPT)
    if job := expired.first():
        with transaction.atomic():
            if expired.select_for_update().filter(pk=job.pk).exists():
                Upload.objects.filter(origin=job.parameters["import"]).only("pk").delete()
                Import.objects.filter(pk=job.parameters["import"]).delete()


def _has_rows() -> Q:
    return Q(
        Exists(Corpus.objects.filter(origin=OuterRef("pk")))
        | Exists(Layer.objects.filter(pending=OuterRef("pk")))
        | Exists(Annotation.objects.filter(origin=OuterRef("pk")))
    )


def _ended_jobs(imports: QuerySet[Import], ago: timedelta) -> QuerySet[Job]:
    return Job.objects.filter(
        kind__in=["import", "layer"],
        state__in=RETRIABLE,
        finished_at__lt=timezone.now() - ago,
        parameters__import__in=list(imports.filter(published=False).values_list("pk", flat=True)),
    )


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
