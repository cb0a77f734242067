"""A sentence as the editor gets it for practice."""

from dataclasses import dataclass, replace
from functools import cached_property

from annotator.models import Flag, Gold, Sentence
from annotator.practice.exercises import start_of
from annotator.reading import parsed_sentence, setup_of
from annotator.review.state import Review, review_url
from annotator.stored import Content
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


def practice_review(gold: Gold) -> Exercise:
    sentence, task = gold.sentence, gold.task
    parsed = replace(parsed_sentence(setup_of(sentence.corpus_id, task).layer, sentence), frames=None)
    return Exercise(sentence, task, parsed, gold=None, suggestion=None, reader=None, opening=start_of(gold))


def practice_url(sentence: Sentence, task: str) -> str:
    return f"{review_url(sentence, task)}?practice"
