"""Giving out sentences, so that each goes to as many people as it needs and no more.

A person holds the sentence on their screen and the one fetched ahead. Asking again gives the same answer.
"""

from collections.abc import Collection
from datetime import timedelta
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from annotator.flags import blocking_flags
from annotator.models import Claim, Corpus, Draft, Gold, Queue, Sentence
from annotator.queues.lanes import Assignees, Lanes
from annotator.queues.ranking import rank_queue
from annotator.queues.tickets import locked_queue, tickets_for
from annotator.rounds import plan_of
from projects.prepared import first, prepared

LIFETIME = timedelta(minutes=30)


class Turn(NamedTuple):
    """`taken` says that the sentence named as `after` is held by other people, or assigned to them."""

    sentence: Sentence | None
    taken: bool = False


def claim_next(
    corpus: Corpus, task: str, user: User, after: Sentence | None = None, without: Collection[int] = ()
) -> Turn:
    """Claim the sentence to follow `after`, which is on the person's screen, or else the one to begin with.

    `without` holds the keys of sentences whose saves are still on their way.
    """
    order = plan_of(corpus, task).order
    while True:
        with locked_queue(corpus.pk, task) as queue:
            if queue.order == order:
                hand = _Hand(queue, user, after)
                key = hand.move_on(after, without) if after else hand.resume(without)
                hand.store()
                break
        rank_queue(corpus, task, order)
    taken = after is not None and hand.rooms.get(after.pk) is False
    if sentence := first(_sentence(key)) if key else None:
        sentence.corpus = corpus
    return Turn(sentence, taken)


@prepared
def _sentence(key: int) -> QuerySet[Sentence]:
    return Sentence.objects.filter(pk=key)


def keep_claim(sentence: Sentence, task: str, user: User) -> None:
    """The person is editing the sentence. It stays or becomes theirs, unless others have taken it."""
    with locked_queue(sentence.corpus_id, task) as queue:
        hand = _Hand(queue, user, sentence)
        hand.hold(sentence.pk)
        if ahead := hand.ahead_of(sentence.pk):
            hand.hold(ahead, follows=sentence.pk)
        hand.store()


def next_to_read(corpus: Corpus, task: str, after: Sentence | None = None) -> Sentence | None:
    """For someone who only looks: the next sentence without gold, whoever holds it."""
    has_gold = Exists(Gold.objects.filter(sentence=OuterRef("pk"), task=task))
    waiting = corpus.sentences.filter(~has_gold, ~_is_flagged("pk")).order_by("number")
    number = after.number if after else 0
    return waiting.filter(number__gt=number).first() or waiting.filter(number__lt=number).first()


def _is_flagged(sentence: str = "sentence") -> Exists:
    return Exists(blocking_flags().filter(sentence=OuterRef(sentence)))


@prepared
def _claims(queue: Queue) -> QuerySet[Any]:
    return Claim.objects.filter(queue=queue, skipped=False).annotate(flagged=_is_flagged()).order_by("pk")


class _Hand:
    """One person's claims in a locked queue. `store` writes what has changed.

    `rooms` tells of each sentence that they hold or look at, if it still needs them, whether there is room.
    """

    def __init__(self, queue: Queue, user: User, shown: Sentence | None) -> None:
        self.queue, self.user, self.now = queue, user, timezone.now()
        self.everyones = _claims(queue)
        self.lanes = Lanes(queue, user.pk, self.everyones, self.now)
        own = {each.sentence_id: each for each in self.everyones if each.user_id == user.pk}
        self.tickets = tickets_for(queue, [*own, shown.pk] if shown else own)
        self.rooms = self.lanes.examine(self.tickets)
        self.held = {key: each for key, each in own.items() if self.rooms.get(key) and not each.flagged}
        self.released = [each.pk for key, each in own.items() if key not in self.held]
        self.changed: dict[int, Claim] = {}

    def resume(self, without: Collection[int]) -> int | None:
        """What they were last working on, or else a new sentence. An assignment goes before either."""
        for assignee in self.lanes.assignees():
            keys = {each.sentence_id for each in self.tickets if each.assignee_id == assignee}
            held = [each for key, each in self.held.items() if key in keys and key not in without]
            last = max(held, key=lambda each: (each.expires_at, each.follows is None), default=None)
            if key := last.sentence_id if last else self._find(None, without, [assignee]):
                self.hold(key)
                return key
        return None

    def move_on(self, shown: Sentence, without: Collection[int]) -> int | None:
        if shown.pk not in self.held and self._skips().filter(sentence=shown).exists():
            # They have turned back, and want to go through the same sentences again.
            self._skips().delete()
        kept = [shown.pk, *without]
        ahead = self.ahead_of(shown.pk)
        ahead = None if ahead in kept else ahead
        self._let_go(shown, {*kept, ahead})
        self.hold(shown.pk)
        ahead = ahead or self._find(shown, kept, self.lanes.assignees())
        if ahead:
            self.hold(ahead, follows=shown.pk)
        return ahead

    def ahead_of(self, sentence: int) -> int | None:
        return next((key for key, each in self.held.items() if each.follows == sentence), None)

    def hold(self, sentence: int, follows: int | None = None) -> None:
        if self.rooms.get(sentence):
            self._write(sentence, follows=follows)

    def store(self) -> None:
        replaced = [
            each.pk
            for each in self.everyones
            if each.sentence_id in self.changed
            and each.user_id != self.user.pk
            and each.expires_at <= self.now
        ]
        if gone := self.released + replaced:
            Claim.objects.filter(pk__in=gone).delete()
        Claim.objects.bulk_create(
            self.changed.values(),
            update_conflicts=True,
            unique_fields=["queue", "user", "sentence"],
            update_fields=["follows", "skipped", "expires_at"],
        )

    def _let_go(self, shown: Sentence, kept: Collection[int | None]) -> None:
        """Free what they have skipped, and what they have left behind without a draft."""
        left = {key: each for key, each in self.held.items() if key not in kept}
        came_from = self.held[shown.pk].follows if shown.pk in self.held else None
        if came_from and left.pop(came_from, None):
            self._write(came_from, skipped=True)
        if shown.pk not in self.rooms:
            # They look something up in a finished sentence, and may have their work open in another tab.
            left = {key: each for key, each in left.items() if each.follows not in (None, *self.held)}
        drafts = Draft.objects.filter(task=self.queue.task, user=self.user).values_list("sentence", flat=True)
        drafted = set(drafts.filter(sentence__in=left)) if left else ()
        self.released += [each.pk for key, each in left.items() if key not in drafted]

    def _find(self, shown: Sentence | None, without: Collection[int], assignees: Assignees) -> int | None:
        key = self.lanes.first(shown, {*without, *self.changed}, assignees)
        if not key and any(each.skipped for each in self.changed.values()):
            key = self.lanes.first(shown, without, assignees)
        if key:
            self.rooms[key] = True
        return key

    def _skips(self) -> QuerySet[Claim]:
        return self.queue.claims.filter(user=self.user, skipped=True)

    def _write(self, sentence: int, **fields: int | None) -> None:
        self.changed[sentence] = Claim(
            queue=self.queue, user=self.user, sentence_id=sentence, expires_at=self.now + LIFETIME, **fields
        )


def forget_skips() -> None:
    if (old := Claim.objects.filter(skipped=True, expires_at__lt=timezone.now())).exists():
        old.delete()
