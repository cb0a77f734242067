"""A queue's tickets: an index of the sentences that may need work, so that "next" never scans a corpus.

Gold, rounds and assignments stay the truth. A ticket is checked against them before it is handed out, and
dropped if its sentence is finished, so nothing that makes gold needs to know of queues.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db import connection, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, TextField, Value
from django.db.models.functions import Cast, Concat
from more_itertools import chunked

from annotator.inserting import insert
from annotator.models import AssignedSentence, Entry, Gold, Queue, Round, Sentence, Ticket
from annotator.reading import BATCH
from annotator.schemes import inventory_of
from projects.prepared import first, prepared

# In SQL, since every "next" runs it twice. As a join, PostgreSQL may read all gold for each sentence.
_STANDING = """
    SELECT sentence.id, (SELECT id FROM annotator_gold WHERE sentence_id = sentence.id AND task = %s),
        round.size, entry.annotator_id
    FROM annotator_sentence sentence
    LEFT JOIN annotator_round round ON round.sentence_id = sentence.id AND round.task = %s
    LEFT JOIN annotator_entry entry ON entry.round_id = round.id
    WHERE sentence.id IN ({}) ORDER BY entry.id
"""


@dataclass
class Need:
    """How many people a sentence takes in all, and the keys of those who have done it."""

    size: int = 1
    entrants: list[int] = field(default_factory=list)


@contextmanager
def locked_queue(corpus: int, task: str) -> Iterator[Queue]:
    """A transaction in which nobody else changes the queue. It is filled when it is first needed."""
    with transaction.atomic():
        yield first(_locked(corpus, task)) or _new_queue(corpus, task)


@prepared
def _locked(corpus: int, task: str) -> QuerySet[Queue]:
    return Queue.objects.select_for_update(no_key=True).filter(corpus=corpus, task=task)


def _new_queue(corpus: int, task: str) -> Queue:
    queue, new = Queue.objects.select_for_update(no_key=True).get_or_create(corpus_id=corpus, task=task)
    if new:
        _fill(queue)
    return queue


def _fill(queue: Queue) -> None:
    waiting = Sentence.objects.filter(~_has_gold(queue, "pk"), corpus=queue.corpus_id)
    select, parameters = waiting.values_list("pk", "number", Value(queue.pk)).query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(
            f'INSERT INTO {Ticket._meta.db_table} (sentence_id, "rank", queue_id) {select}', parameters
        )
    assigned = AssignedSentence.objects.filter(
        assignment__corpus=queue.corpus_id, assignment__task=queue.task
    )
    begun = Entry.objects.filter(
        round__sentence__corpus=queue.corpus_id, round__task=queue.task, round__state=Round.State.OPEN
    )
    keys = {*assigned.values_list("sentence", flat=True), *begun.values_list("round__sentence", flat=True)}
    for batch in batches(keys):
        deal(queue, batch)


def batches(keys: Iterable[int]) -> Iterator[list[int]]:
    return chunked(sorted(keys), BATCH)


def tickets_for(queue: Queue, sentences: Collection[int]) -> list[Ticket]:
    if not sentences:
        return []
    # Told the queue, SQLite would walk all of its tickets.
    return [each for each in Ticket.objects.filter(sentence__in=sentences) if each.queue_id == queue.pk]


def needs_of(queue: Queue, tickets: Collection[Ticket]) -> dict[int, Need]:
    """By sentence key. A sentence that needs nobody any more is left out."""
    if not tickets:
        return {}
    needs = {each.sentence_id: Need() for each in tickets}
    lacking = {each.sentence_id: each.lacking for each in tickets if each.lacking}
    with connection.cursor() as cursor:
        cursor.execute(_STANDING.format(", ".join(["%s"] * len(needs))), [queue.task, queue.task, *needs])
        for sentence, gold, size, entrant in cursor.fetchall():
            if gold:
                needs[sentence].size = 0
            elif size:
                needs[sentence].size = size
                needs[sentence].entrants += [entrant] if entrant else []
    needs |= {key: Need() for key in _still_lacking(queue, lacking)}
    return {key: need for key, need in needs.items() if len(need.entrants) < need.size}


def _still_lacking(queue: Queue, lacking: Mapping[int, str]) -> list[int]:
    """The keys of those sentences whose gold has yet to cover the type that they were queued for."""
    if not lacking or not queue.corpus.project_id:
        return []
    types = inventory_of(queue.corpus.project_id)
    gold = Gold.objects.filter(sentence__in=lacking, task=queue.task).values_list(
        "sentence", "revision__covers"
    )
    return [key for key, covers in gold if lacking[key] in types and lacking[key] not in (covers or ())]


def deal(queue: Queue, sentences: Collection[int]) -> None:
    """Bring the tickets of a batch of sentences into line with their assignments and entries.

    Once all its assignees have done a sentence, any places left in its round are open to everyone.
    """
    old = tickets_for(queue, sentences)
    needs, assignees = needs_of(queue, old), _assignees(queue, sentences)
    rows = [
        {
            "sentence_id": key,
            "assignee_id": assignee,
            "begun_by_id": next(iter(needs[key].entrants), None),
            "rank": ticket.rank,
            "lacking": ticket.lacking,
        }
        for key, ticket in {each.sentence_id: each for each in old if each.sentence_id in needs}.items()
        for assignee in assignees[key].difference(needs[key].entrants) or {None}
    ]
    drop(old)
    for batch in chunked(rows, BATCH):
        insert(Ticket, batch, queue_id=queue.pk)


def _assignees(queue: Queue, sentences: Collection[int]) -> dict[int, set[int | None]]:
    assignees: dict[int, set[int | None]] = defaultdict(set)
    rows = AssignedSentence.objects.filter(sentence__in=sentences, assignment__task=queue.task)
    for sentence, assignee in rows.values_list("sentence", "assignment__assignee"):
        assignees[sentence].add(assignee)
    return assignees


def drop(tickets: Iterable[Ticket]) -> None:
    for batch in batches(each.pk for each in tickets):
        Ticket.objects.filter(pk__in=batch).delete()


def sweep(queue: Queue) -> None:
    """Drop in one go what an import of gold has finished."""
    queue.tickets.filter(_has_gold(queue, "sentence"), lacking=None).delete()


def note_entry(round: Round) -> None:
    """Whatever adds an entry calls this, so that the round's other places come first."""
    with locked_queue(round.sentence.corpus_id, round.task) as queue:
        deal(queue, [round.sentence_id])


def unfinished() -> QuerySet[Ticket]:
    """Without the tickets that "next" has yet to drop. This is for counting: it looks at each of them."""
    gold = Gold.objects.filter(sentence=OuterRef("sentence"), task=OuterRef("queue__task"))
    # SQLite cannot look inside a JSON list.
    covering = gold.alias(types=Cast("revision__covers", TextField())).filter(
        types__contains=Concat(Value('"'), OuterRef("lacking"), Value('"'), output_field=TextField())
    )
    return Ticket.objects.filter(Q(~Exists(gold), lacking=None) | Q(~Exists(covering), lacking__isnull=False))


def _has_gold(queue: Queue, sentence: str) -> Exists:
    return Exists(Gold.objects.filter(sentence=OuterRef(sentence), task=queue.task))
