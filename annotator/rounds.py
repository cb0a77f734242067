"""Which sentences several people annotate, and what must stay hidden until they have.

Unsettled work is never gold, so whatever shows only gold gives nothing away.
"""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from more_itertools import chunked

from annotator.inserting import insert
from annotator.models import Corpus, Draft, Entry, Gold, Plan, Revision, Round, Sentence
from annotator.reading import BATCH
from projects.prepared import first, prepared

UNSETTLED = (Round.State.OPEN, Round.State.DISPUTED)
# Multiples of an irrational number spread evenly, so even a few sentences have nearly the share asked for.
_DOUBLE_STEP = (5**0.5 - 1) / 2
_UNASSISTED_STEP = 2**0.5 - 1


def plan_of(corpus: Corpus, task: str) -> Plan:
    return first(_plan(corpus, task)) or Plan(corpus=corpus, task=task)


@prepared
def _plan(corpus: Corpus, task: str) -> QuerySet[Plan]:
    return Plan.objects.filter(corpus=corpus, task=task)


@transaction.atomic
def set_plan(corpus: Corpus, task: str, **fields: Any) -> Plan:
    """Choose the rounds afresh among the sentences without gold. One that somebody has begun stays."""
    plan, _ = Plan.objects.update_or_create(corpus=corpus, task=task, defaults=fields)
    rounds = Round.objects.filter(sentence__corpus=corpus, task=task)
    drafted = Exists(Draft.objects.filter(sentence=OuterRef("sentence"), task=task))
    cancel_empty(rounds.filter(~drafted))
    waiting = corpus.sentences.exclude(gold__task=task).exclude(rounds__task=task).order_by("number")
    keys = (
        key
        for key, number in waiting.values_list("pk", "number")
        if _in_share(number, _DOUBLE_STEP, plan.double_share)
    )
    rows = [
        {"sentence_id": key, "assisted": not _in_share(count, _UNASSISTED_STEP, plan.unassisted_share)}
        for count, key in enumerate(keys, 1)
    ]
    for batch in chunked(rows, BATCH):
        insert(Round, batch, task=task, size=plan.annotators)
    return plan


def _in_share(count: int, step: float, percent: int) -> bool:
    return count * step % 1 < percent / 100


def cancel_empty(rounds: QuerySet[Round]) -> None:
    """Drop those without an entry. They are locked first, so an entry that is being saved is seen."""
    list(rounds.filter(state=Round.State.OPEN).select_for_update(of=["self"]).values_list("pk"))
    rounds.filter(~Exists(Entry.objects.filter(round=OuterRef("pk")))).only("pk").delete()


def round_of(sentence: Sentence, task: str, *, lock: bool = False) -> Round | None:
    return first((_locked_round if lock else _round)(sentence, task))


def _valid_round(sentence: Sentence, task: str) -> QuerySet[Round]:
    return Round.objects.filter(~Q(state__in=UNSETTLED) | ~_has_gold(), sentence=sentence, task=task)


_round = prepared(_valid_round)


@prepared
def _locked_round(sentence: Sentence, task: str) -> QuerySet[Round]:
    return _valid_round(sentence, task).select_for_update()


def unsettled(task: str | None = None) -> QuerySet[Round]:
    rounds = Round.objects.filter(~_has_gold(), state__in=UNSETTLED)
    return rounds.filter(task=task) if task else rounds


def _has_gold() -> Exists:
    """A save can make gold in the moment that a plan makes a round, which is then void."""
    return Exists(Gold.objects.filter(sentence=OuterRef("sentence"), task=OuterRef("task")))


def withheld(task: str) -> QuerySet[Round, Any]:
    """The keys of the sentences whose suggestions nobody may see for now."""
    return unsettled(task).filter(assisted=False).values("sentence")


def visible_revisions(user: User) -> QuerySet[Revision]:
    """All but other people's unsettled work, and that of unfinished imports."""
    hidden = unsettled().filter(sentence=OuterRef("annotation__sentence"), task=OuterRef("annotation__task"))
    return Revision.objects.filter(
        Q(annotation__origin=None) | Q(annotation__origin__published=True),
        Q(annotation__annotator=user) | ~Exists(hidden),
    )


def dispute_version(round: Round) -> int:
    """What a decision must name to show that it has seen every entry as it now is."""
    return max(round.entries.values_list("revision", flat=True), default=0)
