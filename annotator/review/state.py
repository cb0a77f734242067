"""What the review page is told about a sentence."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

from django.contrib.auth.models import User
from django.db.models import Exists, QuerySet
from django.http import Http404
from django.urls import reverse

from annotator import stored
from annotator.adjudication.disputes import dispute_url
from annotator.annotations import current_gold, standing, version_of
from annotator.discussions.threads import visible_threads
from annotator.drafts import drafts_of
from annotator.flags import open_flags
from annotator.models import (
    Draft,
    Flag,
    Gold,
    Revision,
    Roleset,
    Round,
    Sentence,
    SuggestionSet,
    Task,
    Thread,
)
from annotator.reading import parsed_sentence, setup_of
from annotator.review.rolesets import rolesets_for
from annotator.review.seeds import seed_facts
from annotator.review.withholding import is_withheld
from annotator.rounds import UNSETTLED, round_of
from annotator.schemes import inventory_of
from annotator.stored import Content
from annotator.suggestions import Confidence, rated_suggestion
from mlf.facts import Fact
from projects.models import Project
from projects.prepared import first, prepared
from treebank import sentence as treebank
from treebank.frames import Frame


@dataclass(frozen=True)
class Suggested:
    suggestion_set: SuggestionSet
    content: Content
    confidence: Confidence

    @property
    def role_confidence(self) -> list[dict[str, Any]]:
        return [dict(zip(("predicate", "token", "probability"), row, strict=True)) for row in self.confidence]

    @property
    def fact_confidence(self) -> list[dict[str, Any]]:
        return [dict(zip(("type", "tokens", "probability"), row, strict=True)) for row in self.confidence]


@dataclass(frozen=True)
class Review:
    """What one reader may see. `standing` is the revision that they build on: their entry, or the gold."""

    sentence: Sentence
    task: str
    parsed: treebank.Sentence
    gold: Gold | None
    suggestion: Suggested | None
    reader: User | None
    standing: Revision | None = None
    round: Round | None = None
    withheld: bool = False

    @property
    def entry(self) -> Revision | None:
        return self.standing if self.round and self.round.state in UNSETTLED else None

    @property
    def drafts(self) -> list[Draft]:
        return drafts_of(self.sentence, self.task, self.reader) if self.reader else []

    @property
    def flags(self) -> list[Flag]:
        return list(open_flags(self.sentence, self.reader)) if self._has_remarks else []

    @property
    def thread_count(self) -> int:
        if self.reader is None or not self._has_remarks:
            return 0
        return (
            visible_threads(self._project, self.reader)
            .filter(sentence=self.sentence, resolved_at=None)
            .count()
        )

    @cached_property
    def _has_remarks(self) -> bool:
        """Few sentences have any, and finding out who may read them takes far longer than this."""
        return bool(_remarked(self.sentence.pk))

    @property
    def version(self) -> int:
        return version_of(self.standing)

    @property
    def start(self) -> Content:
        """What the editor opens with."""
        if not (revision := self.standing):
            if self.suggestion:
                return self.suggestion.content
            return (self.parsed.frames or ()) if self.task == Task.ROLES and not self.withheld else ()
        if self.task == Task.ROLES:
            return stored.decode_frames(revision.content)
        suggested = cast("tuple[Fact, ...]", self.suggestion.content if self.suggestion else ())
        uncovered = (
            fact for fact in suggested if revision.covers is not None and fact.type not in revision.covers
        )
        return (*stored.decode_facts(revision.content), *uncovered)

    @cached_property
    def frames(self) -> tuple[Frame, ...]:
        """The sentence's roles as they stand, whichever the task. To an MLF they are suggestions too."""
        if self.task == Task.MLF and self.withheld:
            return ()
        roles = self if self.task == Task.ROLES else review_of(self.sentence, Task.ROLES, self.reader)
        return cast("tuple[Frame, ...]", roles.start)

    @property
    def rolesets(self) -> list[Roleset]:
        suggested = self.suggestion.content if self.suggestion else ()
        frames = [*self.frames, *(each for each in suggested if isinstance(each, Frame))]
        return rolesets_for(self._project, self.parsed, frames)

    @property
    def seeds(self) -> list[Fact]:
        if not self.frames:
            return []
        roles = {each.sense: each.roles for each in self.rolesets}
        facts = cast("tuple[Fact, ...]", self.start)
        return seed_facts(self.parsed, self.frames, inventory_of(self._project), roles, facts)

    @property
    def _project(self) -> Project:
        assert self.sentence.corpus.project
        return self.sentence.corpus.project

    @property
    def before(self) -> Sentence | None:
        return first(_numbered(self.sentence.corpus_id, self.sentence.number - 1))

    @property
    def after(self) -> Sentence | None:
        return first(_numbered(self.sentence.corpus_id, self.sentence.number + 1))

    @property
    def pages(self) -> dict[str, str]:
        return {task: review_url(self.sentence, task) for task in Task.values}

    @property
    def dispute_page(self) -> str:
        return dispute_url(self.sentence, self.task)


def review_of(sentence: Sentence, task: str, reader: User | None = None) -> Review:
    setup, round = setup_of(sentence.corpus_id, task), round_of(sentence, task)
    withheld = round is not None and is_withheld(sentence, task)
    suggestion, suggestions = None, None if withheld else setup.suggestion_set
    if suggestions and (rated := rated_suggestion(suggestions, sentence)):
        suggestion = Suggested(suggestions, *rated)
    parsed, gold = parsed_sentence(setup.layer, sentence), current_gold(sentence, task)
    base = standing(sentence, task, reader) if round else gold.revision if gold else None
    return Review(sentence, task, parsed, gold, suggestion, reader, base, round, withheld)


@dataclass(frozen=True)
class Saved:
    """All that a save changes in a review, unless the sentence has a round."""

    task: str
    gold: Gold
    drafts: list[Draft]

    @property
    def version(self) -> int:
        return version_of(self.gold.revision)


def saved_of(sentence: Sentence, task: str, reader: User) -> Saved | None:
    if round_of(sentence, task) or not (gold := current_gold(sentence, task)):
        return None
    return Saved(task, gold, drafts_of(sentence, task, reader))


def review_url(sentence: Sentence, task: str) -> str:
    return reverse("annotator:review", args=[sentence.corpus.project_id, sentence.pk, task])


def sentence_or_404(project: Project, sentence_id: int) -> Sentence:
    if sentence := first(_sentence(project, sentence_id)):
        sentence.corpus.project = project
        return sentence
    deleted = Sentence.objects.filter(corpus__origin__project=project, corpus__deleted_at__isnull=False)
    if deleted.filter(pk=sentence_id).exists():
        raise Http404("The corpus of this sentence has been deleted. An admin can restore it.")
    raise Http404("This project has no such sentence.")


@prepared
def _sentence(project: Project, key: int) -> QuerySet[Sentence]:
    return Sentence.objects.select_related("corpus").filter(corpus__project=project, pk=key)


@prepared
def _numbered(corpus: int, number: int) -> QuerySet[Sentence]:
    return Sentence.objects.filter(corpus=corpus, number=number).only("forms")


@prepared
def _remarked(sentence: int) -> QuerySet[Sentence, Any]:
    flags, threads = (Exists(each.objects.filter(sentence=sentence)) for each in (Flag, Thread))
    return Sentence.objects.filter(flags | threads, pk=sentence).values_list("pk")
