"""What the jobs that learn from gold have in common: their corpora, and when one is due."""

from collections.abc import Iterator, Sequence

from django.conf import settings
from django.contrib.auth.models import User

from annotator.models import Corpus
from annotator.reading import gold_of
from jobs.models import Job
from jobs.operations import start_job


def start_training(
    kind: str, target: Corpus, training: Sequence[Corpus], user: User | None, **method: str
) -> Job:
    """Without `training`, the target's own gold teaches. Beat, which is no user, starts one job at a time."""
    assert target.project
    parameters = {"target": target.pk, "training": [corpus.pk for corpus in training or [target]], **method}
    return start_job(target.project, kind, parameters, user, key="" if user else f"corpus-{target.pk}")


def corpora_of(job: Job) -> tuple[Corpus, list[Corpus]]:
    """The job's target and training corpora."""
    corpora = job.project.corpora
    return corpora.get(pk=job.parameters["target"]), list(corpora.filter(pk__in=job.parameters["training"]))


def new_gold(kind: str, task: str, corpus: Corpus) -> int:
    """How many sentences got their gold since the last such job for the corpus, however that ended."""
    gold = gold_of(corpus, task)
    jobs = Job.objects.filter(project=corpus.project_id, kind=kind, parameters__target=corpus.pk)
    last = jobs.order_by("pk").values_list("created_at", flat=True).last()
    return (gold.filter(chosen_at__gt=last) if last else gold).count()


def due_for_training(kind: str, task: str) -> Iterator[Corpus]:
    for corpus in Corpus.objects.exclude(project=None).select_related("project"):
        if new_gold(kind, task, corpus) >= settings.RELEARN_AFTER:
            yield corpus
