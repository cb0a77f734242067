"""The sentences of a project, filtered and sorted."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Exists, F, FilteredRelation, OuterRef, Prefetch, Q, QuerySet, TextChoices

from annotator.models import Annotation, Corpus, Flag, Gold, Sentence, Setup, Suggestion, Task
from annotator.review.state import review_url
from projects.models import Project

WAITING = "waiting"
STATUSES = [(WAITING, "Waiting"), *Gold.Origin.choices]
WILDCARD = "*"
_CORPUS_ORDER = ("corpus_id", "number")


class Sort(TextChoices):
    ORDER = "order", "Corpus order"
    SHORTEST = "shortest", "Shortest first"
    LONGEST = "longest", "Longest first"
    CHANGED = "changed", "Last changed first"
    CONFIDENCE = "confidence", "Least confident first"


def searchable(forms: Iterable[str]) -> str:
    """Words as `Sentence.words` holds them. SQLite itself can ignore the case of ASCII letters only."""
    return unicodedata.normalize("NFC", f" {' '.join(' '.join(forms).split())} ".lower())


def list_sentences(
    project: Project,
    corpus: Corpus | None = None,
    task: str = Task.MLF,
    status: str = "",
    split: str = "",
    annotator: str = "",
    flagged: bool = False,
    word: str = "",
    sort: str = Sort.ORDER,
) -> QuerySet[Sentence]:
    """`status`, `annotator` and `sort` are about the `task`. Pass each of a page to `listed`."""
    corpora = [corpus.pk] if corpus else list(project.corpora.values_list("pk", flat=True))
    sentences = Sentence.objects.filter(corpus__in=corpora)
    gold = Gold.objects.filter(sentence=OuterRef("pk"), task=task)
    if status:
        sentences = sentences.filter(
            ~Exists(gold) if status == WAITING else Exists(gold.filter(origin=status))
        )
    if split:
        sentences = sentences.filter(split=split)
    if annotator:
        theirs = Annotation.objects.filter(task=task, annotator__username=annotator)
        sentences = sentences.filter(pk__in=theirs.values("sentence"))
    if flagged:
        sentences = sentences.filter(pk__in=Flag.objects.filter(resolved_at=None).values("sentence"))
    if word:
        pattern = searchable([word]).removeprefix(f" {WILDCARD}").removesuffix(f"{WILDCARD} ")
        sentences = sentences.filter(words__contains=pattern)
    setups = Setup.objects.filter(corpus__in=corpora, task=task).exclude(suggestion_set=None)
    in_use = list(setups.values_list("suggestion_set", flat=True))
    return _with_details(_sorted(sentences, sort, task, in_use), in_use)


def _sorted(sentences: QuerySet[Sentence], sort: str, task: str, in_use: list[int]) -> QuerySet[Sentence]:
    match sort:
        case Sort.SHORTEST:
            return sentences.order_by("length", *_CORPUS_ORDER)
        case Sort.LONGEST:
            return sentences.order_by("-length", *_CORPUS_ORDER)
        case Sort.CHANGED:
            joined = sentences.alias(chosen=FilteredRelation("gold", condition=Q(gold__task=task)))
            return joined.order_by(F("chosen__chosen_at").desc(nulls_last=True), *_CORPUS_ORDER)
        case Sort.CONFIDENCE if in_use:
            shown = FilteredRelation("suggestions", condition=Q(suggestions__suggestion_set__in=in_use))
            lowest = F("shown__lowest_confidence").asc(nulls_last=True)
            return sentences.alias(shown=shown).order_by(lowest, *_CORPUS_ORDER)
    return sentences.order_by(*_CORPUS_ORDER)


def _with_details(sentences: QuerySet[Sentence], in_use: list[int]) -> QuerySet[Sentence]:
    """Fetched for one page's sentences only. As columns, they would be worked out for all that are sorted."""
    gold = Gold.objects.annotate(author=F("revision__annotation__annotator__username"))
    suggestions = Suggestion.objects.filter(suggestion_set__in=in_use).only("sentence", "lowest_confidence")
    return sentences.prefetch_related(
        "corpus",
        Prefetch("gold", gold, "listed_gold"),
        Prefetch("flags", Flag.objects.filter(resolved_at=None), "listed_flags"),
        Prefetch("suggestions", suggestions, "listed_suggestions"),
    )


@dataclass(frozen=True)
class ListedSentence:
    """`origins` has each task's kind of gold. The rest is about the task that was asked for."""

    sentence: Sentence
    url: str
    origins: dict[str, str | None]
    annotator: str | None
    changed_at: datetime | None
    confidence: float | None
    flags: list[Flag]


def listed(sentence: Any, task: str) -> ListedSentence:
    """A sentence that `list_sentences` found for this task, at the cost of no query."""
    gold = {each.task: each for each in sentence.listed_gold}
    chosen = gold.get(task)
    return ListedSentence(
        sentence,
        review_url(sentence, task),
        origins={each: gold[each].origin if each in gold else None for each in Task.values},
        annotator=chosen and chosen.author,
        changed_at=chosen and chosen.chosen_at,
        confidence=next((each.lowest_confidence for each in sentence.listed_suggestions), None),
        flags=sentence.listed_flags,
    )
