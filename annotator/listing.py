"""The sentences of a project, filtered and sorted."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.contrib.auth.models import User
from django.db.models import Case, Exists, F, FilteredRelation, OuterRef, Q, QuerySet, TextChoices, When

from annotator.flags import visible_flags
from annotator.models import Corpus, Flag, Gold, Round, Sentence, Setup, Suggestion, Task
from annotator.review.state import review_url
from annotator.rounds import unsettled, visible_revisions, withheld
from projects.models import Project

WAITING = "waiting"
GOLD = "gold"
STATUSES = [(WAITING, "Waiting"), *Gold.Origin.choices]
_OF_ROUNDS = {"round": Round.State.OPEN, "disputed": Round.State.DISPUTED}
SEARCH_STATUSES = [
    STATUSES[0],
    ("round", "In a round"),
    ("disputed", "Disputed"),
    (GOLD, "Any gold"),
    *STATUSES[1:],
]
WILDCARD = "*"
_CORPUS_ORDER = ("corpus_id", "number")


class Sort(TextChoices):
    ORDER = "order", "Corpus order"
    SHORTEST = "shortest", "Shortest first"
    LONGEST = "longest", "Longest first"
    CHANGED = "changed", "Last changed first"
    CONFIDENCE = "confidence", "Least confident first"


@dataclass(frozen=True)
class Filters:
    """`status`, `annotator` and `sort` are about the `task`."""

    corpus: Corpus | None = None
    task: str = Task.MLF
    status: str = ""
    split: str = ""
    annotator: str = ""
    flagged: bool = False
    word: str = ""
    sort: str = Sort.ORDER


def searchable(forms: Iterable[str]) -> str:
    """Words as `Sentence.words` holds them. SQLite itself can ignore the case of ASCII letters only."""
    return unicodedata.normalize("NFC", f" {' '.join(' '.join(forms).split())} ".lower())


def needle_of(text: str) -> str:
    """What is in the `searchable` words that have these tokens in a row."""
    return searchable([text]).removeprefix(f" {WILDCARD}").removesuffix(f"{WILDCARD} ")


def list_sentences(project: Project, filters: Filters, user: User | None = None) -> QuerySet[Sentence]:
    """To filter by annotator takes the `user` who asks, since others' unsettled work does not count."""
    corpora = [filters.corpus.pk] if filters.corpus else list(project.corpora.values_list("pk", flat=True))
    sentences = Sentence.objects.filter(corpus__in=corpora)
    if filters.status:
        sentences = sentences.filter(_has_status(filters.status, filters.task))
    if filters.split:
        sentences = sentences.filter(split=filters.split)
    if filters.annotator:
        assert user
        theirs = visible_revisions(user).filter(
            annotation__task=filters.task, annotation__annotator__username=filters.annotator
        )
        sentences = sentences.filter(pk__in=theirs.values("annotation__sentence"))
    if filters.flagged:
        sentences = sentences.filter(pk__in=Flag.objects.filter(resolved_at=None).values("sentence"))
    if filters.word:
        sentences = sentences.filter(words__contains=needle_of(filters.word))
    return _sorted(sentences, project, filters.sort, filters.task)


def _has_status(status: str, task: str) -> Q:
    if status in _OF_ROUNDS:
        return Q(pk__in=unsettled(task).filter(state=_OF_ROUNDS[status]).values("sentence"))
    gold = Gold.objects.filter(sentence=OuterRef("pk"), task=task)
    if status == WAITING:
        return Q(~Exists(gold))
    return Q(Exists(gold if status == GOLD else gold.filter(origin=status)))


def _sorted(sentences: QuerySet[Sentence], project: Project, sort: str, task: str) -> QuerySet[Sentence]:
    match sort:
        case Sort.SHORTEST:
            return sentences.order_by("length", *_CORPUS_ORDER)
        case Sort.LONGEST:
            return sentences.order_by("-length", *_CORPUS_ORDER)
        case Sort.CHANGED:
            joined = sentences.alias(chosen=FilteredRelation("gold", condition=Q(gold__task=task)))
            return joined.order_by(F("chosen__chosen_at").desc(nulls_last=True), *_CORPUS_ORDER)
        case Sort.CONFIDENCE if in_use := _in_use(project, task):
            shown = FilteredRelation("suggestions", condition=Q(suggestions__suggestion_set__in=in_use))
            lowest = Case(When(~Q(pk__in=withheld(task)), then="shown__lowest_confidence"))
            return sentences.alias(shown=shown).order_by(lowest.asc(nulls_last=True), *_CORPUS_ORDER)
    return sentences.order_by(*_CORPUS_ORDER)


def _in_use(project: Project, task: str) -> list[int]:
    setups = Setup.objects.filter(corpus__project=project, task=task).exclude(suggestion_set=None)
    return list(setups.values_list("suggestion_set", flat=True))


@dataclass(frozen=True)
class ListedSentence:
    """`origins` has each task's kind of gold, and `rounds` the state of each task's unsettled round.

    The rest is about the task that was asked for.
    """

    sentence: Sentence
    url: str
    origins: dict[str, str | None]
    rounds: dict[str, str | None]
    annotator: str | None
    changed_at: datetime | None
    confidence: float | None
    flags: list[Flag]


def listed(project: Project, keys: Sequence[int], task: str, user: User) -> list[ListedSentence]:
    """One page's sentences. As columns of the list, these details would be worked out for all it sorts."""
    sentences = Sentence.objects.select_related("corpus").in_bulk(keys)
    authored = Gold.objects.annotate(author=F("revision__annotation__annotator__username"))
    gold = {(each.sentence_id, each.task): each for each in authored.filter(sentence__in=keys)}
    rounds = {(each.sentence_id, each.task): each.state for each in unsettled().filter(sentence__in=keys)}
    shown = Suggestion.objects.filter(suggestion_set__in=_in_use(project, task), sentence__in=keys)
    confidence = dict(shown.exclude(sentence__in=withheld(task)).values_list("sentence", "lowest_confidence"))
    flags = defaultdict(list)
    for flag in visible_flags(project, user).filter(sentence__in=keys):
        flags[flag.sentence_id].append(flag)

    def row(key: int) -> ListedSentence:
        chosen = gold.get((key, task))
        return ListedSentence(
            sentences[key],
            review_url(sentences[key], task),
            origins={each: gold[key, each].origin if (key, each) in gold else None for each in Task.values},
            rounds={each: rounds.get((key, each)) for each in Task.values},
            annotator=chosen.author if chosen else None,
            changed_at=chosen.chosen_at if chosen else None,
            confidence=confidence.get(key),
            flags=flags[key],
        )

    return list(map(row, keys))
