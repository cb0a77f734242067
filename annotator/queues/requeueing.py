"""Putting older gold back in the queue, for a fact type that was added after it. It stays gold meanwhile."""

from annotator.inserting import insert
from annotator.models import Corpus, Plan, Task, Ticket
from annotator.queues.ranking import rank_queue
from annotator.queues.tickets import deal, drop, locked_queue, tickets_for
from annotator.reading import gold_of, in_batches
from annotator.rounds import plan_of
from annotator.schemes import scheme_of
from projects.models import Project
from treebank.errors import WorkbenchError


def requeue(project: Project, name: str) -> int:
    """Count the sentences whose gold does not cover the type. Each is in its queue until a save does."""
    scheme = scheme_of(project)
    if (fact_type := scheme.stored_type(name)) not in scheme.inventory:
        raise WorkbenchError(f"The project has no fact type {name!r}.")
    return sum(_requeue(corpus, fact_type) for corpus in project.corpora.all())


def _requeue(corpus: Corpus, fact_type: str) -> int:
    count = 0
    for batch in in_batches(gold_of(corpus, Task.MLF), "sentence_id", "sentence__number", "revision__covers"):
        if numbers := {key: number for key, number, covers in batch if fact_type not in covers}:
            with locked_queue(corpus.pk, Task.MLF) as queue:
                drop(tickets_for(queue, numbers))
                rows = [{"sentence_id": key, "rank": number} for key, number in numbers.items()]
                insert(Ticket, rows, queue_id=queue.pk, lacking=fact_type)
                deal(queue, numbers)
            count += len(numbers)
    if count and (order := plan_of(corpus, Task.MLF).order) != Plan.Order.DOCUMENT:
        rank_queue(corpus, Task.MLF, order)
    return count
