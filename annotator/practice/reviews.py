"""A sentence as the editor gets it for practice."""

from dataclasses import replace
from functools import cached_property

from annotator.models import Flag, Gold, Sentence, Task
from annotator.practice.exercises import start_of
from annotator.reading import parsed_sentence, setup_of
from annotator.review.state import Review, review_url
from annotator.stored import Content
from treebank.frames import Frame


def practice_url(sentence: Sentence, task: str) -> str:
    return f"{review_url(sentence, task)}?practice"


def practice_review(gold: Gold) -> Review:
    """It has no gold, suggestion, drafts or flags, nor the frames that the sentence's file gave."""
    sentence, task, opening = gold.sentence, gold.task, start_of(gold)

    class Exercise(Review):
        @property
        def start(self) -> Content:
            return opening

        @cached_property
        def frames(self) -> tuple[Frame, ...]:
            return ()

        @property
        def flags(self) -> list[Flag]:
            return []

        @property
        def pages(self) -> dict[str, str]:
            return {each: review_url(sentence, each) for each in Task.values} | {
                task: practice_url(sentence, task)
            }

    parsed = replace(parsed_sentence(setup_of(sentence.corpus_id, task).layer, sentence), frames=None)
    return Exercise(sentence, task, parsed, None, None, None)
