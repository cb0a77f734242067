"""Finding a sentence that has room for a person. Nothing is claimed here.

Their own assignments come before what is open to all. Within each, half-done rounds come first, then
abandoned sentences, and then the rest by rank. Each of these lanes is a stretch of one index.
What they have skipped comes round again when there is nothing else.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime

from django.db import connection
from django.db.models import QuerySet

from annotator.models import Assignment, Claim, Flag, Plan, Queue, Sentence, Ticket
from annotator.queues.tickets import drop, needs_of, sweep, tickets_for
from projects.prepared import prepared

GLANCE = 30
# In SQL, because building these queries took Django several times as long as the database takes to run them.
_GLANCE = """
    SELECT * FROM annotator_ticket ticket
    WHERE sentence_id NOT IN ({passed}) AND NOT EXISTS (
        SELECT 1 FROM annotator_flag
        WHERE sentence_id = ticket.sentence_id AND resolved_at IS NULL AND kind <> %(harmless)s
    ) AND {lane} LIMIT {limit}
"""
_SKIP = """
    FROM annotator_claim WHERE queue_id = ticket.queue_id AND user_id = %(user)s
    AND sentence_id = ticket.sentence_id AND skipped AND expires_at > %(now)s
"""
_OWN_ENTRY = """
    SELECT 1 FROM annotator_round round JOIN annotator_entry entry ON entry.round_id = round.id
    WHERE round.sentence_id = ticket.sentence_id AND round.task = %(task)s AND entry.annotator_id = %(user)s
"""
# The addition keeps the database from walking through all the tickets of the queue.
_SKIPPED = f"""
    sentence_id IN (
        SELECT sentence_id FROM annotator_claim
        WHERE queue_id = {{queue:d}} AND user_id = %(user)s AND skipped
    ) AND queue_id + 0 = {{queue:d}} AND COALESCE(assignee_id, %(user)s) = %(user)s
    ORDER BY (SELECT expires_at {_SKIP})
"""
_IN_ORDER = 'ORDER BY assignee_id, begun_by_id, "rank"'

Assignees = Sequence[int | None]
"""Whose tickets to look at, in order. None stands for those that are open to all."""


class Lanes:
    """A locked queue as one person finds it. `claims` is everyone's, without the skips."""

    def __init__(self, queue: Queue, user: int, claims: Collection[Claim], now: datetime) -> None:
        self.queue, self.user, self.now = queue, user, now
        self.holders: dict[int, set[int]] = defaultdict(set)
        self.abandoned: set[int] = set()
        for claim in claims:
            if claim.user_id == user:
                continue
            if claim.expires_at > now:
                self.holders[claim.sentence_id].add(claim.user_id)
            else:
                self.abandoned.add(claim.sentence_id)

    def examine(self, tickets: list[Ticket]) -> dict[int, bool]:
        """The sentences that still need someone like this person, in order, and whether there is room.

        Tickets that turn out to be finished are dropped.
        """
        needs = needs_of(self.queue, tickets)
        drop(each for each in tickets if each.sentence_id not in needs)
        if len(tickets) == GLANCE and not needs and not any(each.lacking for each in tickets):
            sweep(self.queue)
        allowed = {each.sentence_id for each in tickets if each.assignee_id in (None, self.user)}
        return {
            key: key in allowed and len(self.holders[key].union(need.entrants)) < need.size
            for key, need in needs.items()
            if self.user not in need.entrants
        }

    def assignees(self) -> Assignees:
        return (self.user, None) if _assigned(self.queue.corpus_id, self.queue.task, self.user) else (None,)

    def first(self, after: Sentence | None, without: Collection[int], assignees: Assignees) -> int | None:
        """The key of the best sentence that no flag sets aside."""
        passed = set(without)
        for lane in self._lanes(after, assignees):
            while tickets := self._glance(lane, passed):
                rooms = self.examine(tickets)
                if found := next((key for key, room in rooms.items() if room), None):
                    return found
                passed.update(each.sentence_id for each in tickets)
        return None

    def _lanes(self, after: Sentence | None, assignees: Assignees) -> Iterator[str]:
        """Each is the end of `_GLANCE`. Only whole numbers go into it."""
        user, queue = self.user, f"queue_id = {self.queue.pk:d} AND NOT EXISTS (SELECT 1 {_SKIP})"
        abandoned = tickets_for(self.queue, self.abandoned)
        for assignee in assignees:
            own = f"{queue} AND assignee_id {f'= {assignee:d}' if assignee else 'IS NULL'}"
            # Two ranges leap over the rounds that they began themselves, however far ahead they are.
            leaps = (f"BETWEEN 0 AND {user - 1:d}", f"> {user:d}")
            for others in leaps if assignee or _begun(self.queue) else ():
                yield f"{own} AND begun_by_id {others} AND NOT EXISTS ({_OWN_ENTRY}) {_IN_ORDER}"
            if keys := [each.pk for each in abandoned if each.assignee_id == assignee]:
                yield f'id IN ({_listed(keys)}) AND NOT EXISTS (SELECT 1 {_SKIP}) ORDER BY "rank"'
            if after and self.queue.order == Plan.Order.DOCUMENT:
                yield f'{own} AND begun_by_id IS NULL AND "rank" > {after.number:d} {_IN_ORDER}'
            yield f"{own} AND begun_by_id IS NULL {_IN_ORDER}"
        if None in assignees:
            yield _SKIPPED.format(queue=self.queue.pk)

    def _glance(self, lane: str, passed: Collection[int]) -> list[Ticket]:
        sql = _GLANCE.format(passed=_listed([0, *passed]), lane=lane, limit=GLANCE)
        known = {
            "user": self.user,
            "task": self.queue.task,
            "now": connection.ops.adapt_datetimefield_value(self.now),
            "harmless": Flag.Kind.TO_DISCUSS.value,
        }
        return list(Ticket.objects.raw(sql, known))


@prepared
def _assigned(corpus: int, task: str, user: int) -> QuerySet[Assignment, int]:
    return Assignment.objects.filter(corpus=corpus, task=task, assignee=user).values_list("pk", flat=True)[:1]


@prepared
def _begun(queue: Queue) -> QuerySet[Ticket, int]:
    """One of the half-done rounds that are open to all. Most queues have none."""
    begun = Ticket.objects.filter(queue=queue, assignee=None, begun_by__gte=0)
    return begun.order_by("assignee_id", "begun_by_id").values_list("pk", flat=True)[:1]


def _listed(keys: Collection[int]) -> str:
    return ", ".join(f"{key:d}" for key in keys)
