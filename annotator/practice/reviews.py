"""A sentence as the editor gets it for practice."""

from dataclasses import dataclass, replace
from functools import cached_property

from django.contrib.auth.models import User
from django.shortcuts import get_object_or_404

from annotator.models import Flag, Gold, Sentence
from annotator.practice.exercises import exercises, start_of
from annotator.reading import parsed_sentence, setup_of
from annotator.review.state import Review, review_url, sentence_or_404
from annotator.stored import Content
from projects.models import Project
from treebank.frames import Frame


@dataclass(frozen=True)
class Exercise(Review):
    """Without what could give the answer away: the sentence's roles, and the notes of its flags."""

    opening: Content = ()

    @property
    def start(self) -> Content:
        return self.opening

    @cached_property
    def frames(self) -> tuple[Frame, ...]:
        return ()

    @property
    def flags(self) -> list[Flag]:
        return []

    @property
    def pages(self) -> dict[str, str]:
        return super().pages | {self.task: practice_url(self.sentence, self.task)}


def exercise_or_404(project: Project, sentence_id: int, task: str, user: User) -> Gold:
    return get_object_or_404(exercises(project, task, user), sentence=sentence_or_404(project, sentence_id))


def practice_review(gold: Gold) -> Exercise:
    sentence, task = gold.sentence, gold.task
    parsed = replace(parsed_sentence(setup_of(sentence.corpus_id, task).layer, sentence), frames=None)
    return Exercise(sentence, task, parsed, gold=None, suggestion=None, reader=None, opening=start_of(gold))


def practice_url(sentence: Sentence, task: str) -> str:
    return f"{review_url(sentence, task)}?practice"
