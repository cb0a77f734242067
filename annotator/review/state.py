"""What the review page is told about a sentence."""

from dataclasses import dataclass
from typing import cast

from django.shortcuts import get_object_or_404
from django.urls import reverse

from annotator import stored
from annotator.annotations import current_gold, version_of
from annotator.models import Gold, Sentence, SuggestionSet, Task
from annotator.reading import parsed_sentence, setup_of
from annotator.stored import Content
from annotator.suggestions import suggestion_for
from mlf.facts import Fact
from projects.models import Project
from treebank import sentence as treebank


@dataclass(frozen=True)
class Suggested:
    suggestion_set: SuggestionSet
    content: Content


@dataclass(frozen=True)
class Review:
    sentence: Sentence
    task: str
    parsed: treebank.Sentence
    gold: Gold | None
    suggestion: Suggested | None

    @property
    def version(self) -> int:
        return version_of(self.gold)

    @property
    def start(self) -> Content:
        """What the editor opens with."""
        if not self.gold:
            if self.suggestion:
                return self.suggestion.content
            return (self.parsed.frames or ()) if self.task == Task.ROLES else ()
        revision = self.gold.revision
        if self.task == Task.ROLES:
            return stored.decode_frames(revision.content)
        suggested = cast("tuple[Fact, ...]", self.suggestion.content if self.suggestion else ())
        uncovered = (
            fact for fact in suggested if revision.covers is not None and fact.type not in revision.covers
        )
        return (*stored.decode_facts(revision.content), *uncovered)

    @property
    def frames(self) -> Content:
        """The sentence's roles as they stand, to be shown beside its facts."""
        return review_of(self.sentence, Task.ROLES).start

    @property
    def before(self) -> Sentence | None:
        return self.sentence.corpus.sentences.filter(number=self.sentence.number - 1).first()

    @property
    def after(self) -> Sentence | None:
        return self.sentence.corpus.sentences.filter(number=self.sentence.number + 1).first()

    @property
    def pages(self) -> dict[str, str]:
        return {task: review_url(self.sentence, task) for task in Task.values}


def review_of(sentence: Sentence, task: str) -> Review:
    setup = setup_of(sentence.corpus_id, task)
    suggestion = None
    if setup.suggestion_set and (content := suggestion_for(setup.suggestion_set, sentence)) is not None:
        suggestion = Suggested(setup.suggestion_set, content)
    return Review(
        sentence, task, parsed_sentence(setup.layer, sentence), current_gold(sentence, task), suggestion
    )


def review_url(sentence: Sentence, task: str) -> str:
    return reverse("annotator:review", args=[sentence.corpus.project_id, sentence.pk, task])


def sentence_or_404(project: Project, sentence_id: int) -> Sentence:
    return get_object_or_404(
        Sentence.objects.select_related("corpus"), corpus__project=project, pk=sentence_id
    )
