"""Keeping the ranks of a queue's tickets in the order that its plan asks for."""

from collections.abc import Iterator

from django.db import connection
from django.db.models import F

from annotator.models import Corpus, Plan, Setup, Suggestion, Ticket, corpora_in_use
from annotator.queues.order import informative_order
from annotator.queues.tickets import batches, locked_queue
from annotator.suggestions import Confidence
from jobs.models import ACTIVE, Job
from jobs.operations import start_job


def rank_queue(corpus: Corpus, task: str, order: str) -> None:
    """It writes in short transactions, and people who ask meanwhile get a mix of the old and new order."""
    shown = corpus.setups.get(task=task).suggestion_set_id
    with locked_queue(corpus.pk, task) as queue:
        queue.order, queue.ranked_by_id = order, None if _being_written(shown) else shown
        queue.save()
    tickets = list(queue.tickets.values_list("sentence", "sentence__number", "sentence__split", "rank"))
    ranks = {number: number for _, number, _, _ in tickets}
    if order == Plan.Order.INFORMATIVE:
        waiting = {key: (number, split) for key, number, split, _ in tickets}
        ranks = {number: rank for rank, number in enumerate(informative_order(_rated(waiting, shown)), 1)}
    moved = {key: ranks[number] for key, number, _, rank in tickets if rank != ranks[number]}
    # Without the addition, SQLite would look for each sentence among all the tickets of the queue.
    update = f'UPDATE {Ticket._meta.db_table} SET "rank" = %s WHERE sentence_id = %s AND queue_id + 0 = %s'
    for batch in batches(moved):
        with locked_queue(corpus.pk, task), connection.cursor() as cursor:
            cursor.executemany(update, [(moved[key], key, queue.pk) for key in batch])


def _rated(waiting: dict[int, tuple[int, str]], shown: int | None) -> Iterator[tuple[int, str, Confidence]]:
    for batch in batches(waiting):
        rows = Suggestion.objects.filter(suggestion_set=shown, sentence__in=batch)
        confidence = dict(rows.values_list("sentence", "confidence"))
        yield from ((*waiting[key], confidence.get(key, [])) for key in batch)


def _being_written(shown: int | None) -> bool:
    """Rules are put to use before a job has stored what they suggest."""
    return Job.objects.filter(kind="interpret", state__in=ACTIVE, parameters__suggestion_set=shown).exists()


def rank_where_due() -> None:
    """Start a job for each queue whose informative order comes from suggestions that are no longer in use."""
    setups = Setup.objects.filter(
        corpus__in=corpora_in_use(),
        corpus__queues__task=F("task"),
        corpus__queues__order=Plan.Order.INFORMATIVE,
    ).annotate(ranked_by=F("corpus__queues__ranked_by"))
    for setup in setups.select_related("corpus__project"):
        corpus, shown = setup.corpus, setup.suggestion_set_id
        if corpus.project and shown and shown != setup.ranked_by and not _being_written(shown):
            parameters = {"corpus": corpus.pk, "task": setup.task}
            start_job(corpus.project, "rank", parameters, key=f"{setup.task}-{corpus.pk}")
