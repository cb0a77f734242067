"""What the jobs that learn from gold have in common: their corpora, and when one is due."""

from collections.abc import Iterator, Sequence

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet

from annotator.models import Corpus, Setup, corpora_in_use
from annotator.reading import gold_of
from jobs.models import ACTIVE, Job
from jobs.operations import start_job
from projects.prepared import prepared


def start_training(
    kind: str, target: Corpus, training: Sequence[Corpus], user: User | None, **method: str | int
) -> Job:
    """Without `training`, the target's own gold teaches. Beat, which is no user, starts one job at a time."""
    assert target.project
    parameters = {"target": target.pk, "training": [corpus.pk for corpus in training or [target]], **method}
    return start_job(target.project, kind, parameters, user, key="" if user else f"corpus-{target.pk}")


def corpora_of(job: Job) -> tuple[Corpus, list[Corpus]]:
    """The job's target and training corpora."""
    corpora = job.project.corpora
    return corpora.get(pk=job.parameters["target"]), list(corpora.filter(pk__in=job.parameters["training"]))


def note_new_gold(corpus: int, task: str) -> None:
    """Whatever changes gold in a visible corpus calls this, in the same transaction."""
    _mark_changed(corpus, task)
    # Beat may clear the mark, and count, before this transaction ends.
    transaction.on_commit(lambda: _mark_changed(corpus, task), robust=True)


def _mark_changed(corpus: int, task: str) -> None:
    """Only where needed, since all who save in a corpus would queue for the one row."""
    if unmarked := _unmarked(corpus, task):
        Setup.objects.filter(pk__in=unmarked).update(gold_changed=True)


@prepared
def _unmarked(corpus: int, task: str) -> QuerySet[Setup, int]:
    return Setup.objects.filter(corpus=corpus, task=task, gold_changed=False).values_list("pk", flat=True)


def due_for_training(
    kind: str, task: str, ignoring: Sequence[str] = (), growth: float = 0
) -> Iterator[Corpus]:
    """Corpora with enough new gold since the last such job, however that ended. Each comes once a change.

    Gold whose origin is in `ignoring` does not count, nor does a job for a layer that is not in use.
    Enough is `RELEARN_AFTER` sentences or, if that is more, the earlier gold times `growth`.
    """
    changed = Setup.objects.filter(task=task, gold_changed=True, corpus__in=corpora_in_use())
    for setup in changed.select_related("corpus__project"):
        corpus = setup.corpus
        jobs = Job.objects.filter(project=corpus.project_id, kind=kind, parameters__target=corpus.pk)
        if jobs.filter(state__in=ACTIVE).exists():
            continue
        # Cleared before counting, so that a save meanwhile sets it again.
        Setup.objects.filter(pk=setup.pk).update(gold_changed=False)
        gold = gold_of(corpus, task).exclude(origin__in=ignoring)
        on_layer = Q(parameters__layer=setup.layer_id) | ~Q(parameters__has_key="layer")
        last = jobs.filter(on_layer).values_list("created_at", flat=True).first()
        new = (gold.filter(chosen_at__gt=last) if last else gold).count()
        if new >= settings.RELEARN_AFTER and new >= growth * (gold.count() - new):
            yield corpus
