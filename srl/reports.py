"""Scoring role models on held-out gold, and the figures of a labelling job's report."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from annotator.splits import Trial
from jobs.running import Run
from srl import engine
from srl.folds import Labelled, label_folds
from srl.stored_models import Gold
from srl.training import Method, has_labels, usable_rounds
from treebank.frames import Frame
from treebank.role_scores import NO_ROLE, RoleScore, score_roles

CURVE_SIZES = (10, 25, 100, 300, 1000)
CURVE_SCORED = 500
MATRIX_ROLES = 12

MEASURES = {"arguments": "Accuracy", "predicates": "Labelled F1", "nothing": "Semantic F1"}


def label_held_out(
    run: Run, gold: Gold, rounds: Iterable[tuple[engine.Model, list[int]]], method: Method
) -> Labelled:
    """What each model makes of the gold sentences with its keys."""
    labelled: Labelled = {}
    for model, keys in rounds:
        frames = model.label([gold[key] for key in keys], method.approach, method.given, run.progress)
        labelled |= zip(keys, frames, strict=True)
    return labelled


def score_of(gold: Gold, labelled: Mapping[int, tuple[Frame, ...]]) -> RoleScore:
    return score_roles((gold[key].frames or (), frames) for key, frames in labelled.items())


def headline(score: RoleScore, given: str) -> float:
    """The figure that `MEASURES` names."""
    return {"arguments": score.accuracy, "predicates": score.labelled.f1, "nothing": score.semantic.f1}[given]


def learning_curve(
    run: Run, gold: Gold, trial: Trial, method: Method, labelled: Labelled
) -> list[tuple[int, float]]:
    """The score by the number of training sentences. The last point is that of `labelled`.

    To stay cheap, it trains only on small draws of the gold, and scores every point on one sample.
    """
    scored = frozenset(_shuffled(labelled)[:CURVE_SCORED])
    rounds = [
        (_shuffled(keys), sorted(scored.intersection(fold))) for keys, fold in usable_rounds(trial, gold)
    ]
    if not has_labels(gold, scored):
        return []
    largest = min(len(keys) for keys, _ in rounds)
    lessons = [
        (size, (frozenset(keys[:size]), fold))
        for size in CURVE_SIZES
        if size * 1.5 <= largest and all(has_labels(gold, keys[:size]) for keys, _ in rounds)
        for keys, fold in rounds
    ]
    folds = label_folds(run, gold, [each for _, each in lessons], method, method.given, "Learning curve")
    points: defaultdict[int, Labelled] = defaultdict(dict)
    for (size, _), fold in zip(lessons, folds, strict=True):
        points[size] |= fold
    points[largest] = {key: labelled[key] for key in scored}
    return [(size, headline(score_of(gold, each), method.given)) for size, each in points.items()]


def figures(score: RoleScore, given: str) -> dict[str, Any]:
    return {
        "measure": MEASURES[given],
        "score": headline(score, given),
        "arguments": score.labelled.gold,
        "accuracy": score.accuracy,
        "labelled": score.labelled.as_json(),
        "predicates": score.predicates.as_json(),
        "senses": score.senses.as_json(),
        "by_role": [{"role": role, **counts.as_json()} for role, counts in score.by_role.items()],
        "confusion": [[*roles, count] for roles, count in score.confusion.items()],
        "matrix": confusion_matrix(score),
    }


def confusion_matrix(score: RoleScore) -> dict[str, Any]:
    """Counts by gold role and suggested role, with the rarer roles pooled so that it fits a page."""
    roles = list(score.by_role)
    columns = {role: min(place, MATRIX_ROLES) for place, role in enumerate(roles)}
    names = roles if len(roles) <= MATRIX_ROLES + 1 else [*roles[:MATRIX_ROLES], "(other)"]
    if any(NO_ROLE in pair for pair in score.confusion):
        columns[NO_ROLE], names = len(names), [*names, "(none)"]
    counts: Counter[tuple[int, int]] = Counter()
    for (gold, suggested), count in score.confusion.items():
        counts[columns[gold], columns[suggested]] += count
    places = range(len(names))
    rows = [{"role": names[row], "counts": [counts[row, column] for column in places]} for row in places]
    return {"roles": names, "rows": rows}


def _shuffled(keys: Iterable[int]) -> list[int]:
    ordered = sorted(keys)
    return Random(0).sample(ordered, len(ordered))
