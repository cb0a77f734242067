"""Training a model for each fold and labelling the fold with it, as the parts of a job."""

from collections.abc import Sequence
from typing import NamedTuple

from annotator.spans import is_much_to_learn
from jobs.helping import PartRun
from jobs.parts import in_parts
from jobs.running import Run
from srl import engine
from srl.stored_models import Gold
from srl.training import Method, sentences_of
from treebank.frames import Frame

Labelled = dict[int, tuple[Frame, ...]]
Round = tuple[frozenset[int], list[int]]
"""The keys of the sentences to learn from, and of those to label."""


class _Course(NamedTuple):
    """`least_given` is what the models learn to do without."""

    gold: Gold
    method: Method
    least_given: str


def label_folds(
    run: Run, gold: Gold, rounds: Sequence[Round], method: Method, least_given: str, step: str
) -> list[Labelled]:
    needed = {key: gold[key] for keys, fold in rounds for key in (*keys, *fold)}
    much = is_much_to_learn(*(keys for keys, _ in rounds))
    course = _Course(needed, method, least_given)
    return in_parts(run, _label_fold, course, rounds, step=step, worth_splitting=much)


def _label_fold(part: PartRun, course: _Course, lesson: Round) -> Labelled:
    (keys, fold), method = lesson, course.method
    model = engine.train(sentences_of(course.gold, keys), method.costs, course.least_given, part.progress)
    frames = model.label([course.gold[key] for key in fold], method.approach, method.given)
    part.progress(1, 1)
    return dict(zip(fold, frames, strict=True))
