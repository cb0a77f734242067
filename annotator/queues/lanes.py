"""Finding a sentence that has room for a person. Nothing is claimed here.

Their own assignments come before what is open to all. Within each, half-done rounds come first, then
abandoned sentences, and then the rest by rank. Each of these lanes is a stretch of one index.
What they have skipped comes round again when there is nothing else.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from annotator.flags import blocking_flags
from annotator.models import Assignment, Claim, Entry, Plan, Queue, Sentence, Ticket
from annotator.queues.tickets import drop, needs_of, sweep, tickets_for

GLANCE = 30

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
        own = Assignment.objects.filter(corpus=self.queue.corpus_id, task=self.queue.task, assignee=self.user)
        return (self.user, None) if own.exists() else (None,)

    def first(self, after: Sentence | None, without: Collection[int], assignees: Assignees) -> int | None:
        """The key of the best sentence that no flag sets aside."""
        passed = set(without)
        for lane in self._lanes(after, assignees):
            while tickets := list(lane.exclude(sentence__in=passed)[:GLANCE]):
                rooms = self.examine(tickets)
                if found := next((key for key, room in rooms.items() if room), None):
                    return found
                passed.update(each.sentence_id for each in tickets)
        return None

    def _lanes(self, after: Sentence | None, assignees: Assignees) -> Iterator[QuerySet[Ticket]]:
        queue, user = self.queue, self.user
        skips = queue.claims.filter(user=user, skipped=True, expires_at__gt=self.now)
        unflagged, is_skipped = Ticket.objects.filter(~is_flagged()), Q(sentence__in=skips.values("sentence"))
        usable = unflagged.exclude(is_skipped)
        abandoned = tickets_for(queue, self.abandoned)
        for assignee in assignees:
            own = usable.filter(queue=queue, assignee=assignee).order_by("assignee", "begun_by", "rank")
            if queue.tickets.filter(assignee=assignee, begun_by__gt=0).exists():
                # Two ranges leap over the rounds that they began themselves, however far ahead they are.
                begun = own.filter(~self._has_entered())
                yield begun.filter(begun_by__gt=0, begun_by__lt=user)
                yield begun.filter(begun_by__gt=user)
            if keys := [each.pk for each in abandoned if each.assignee_id == assignee]:
                yield usable.filter(pk__in=keys).order_by("rank")
            fresh = own.filter(begun_by=None)
            if after and queue.order == Plan.Order.DOCUMENT:
                yield fresh.filter(rank__gt=after.number)
            yield fresh
        if None in assignees and skips.exists():
            skipped_at = Subquery(skips.filter(sentence=OuterRef("sentence")).values("expires_at"))
            yield unflagged.filter(is_skipped, queue=queue).order_by(skipped_at)

    def _has_entered(self) -> Exists:
        entries = Entry.objects.filter(round__task=self.queue.task, annotator=self.user)
        return Exists(entries.filter(round__sentence=OuterRef("sentence")))


def is_flagged(sentence: str = "sentence") -> Exists:
    return Exists(blocking_flags().filter(sentence=OuterRef(sentence)))
