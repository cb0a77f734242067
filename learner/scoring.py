"""The jobs that score several rule sets, or several layers, on the same held-out gold."""

from collections.abc import Sequence
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Exists, Max, OuterRef, Subquery

from annotator.layers import layers_of
from annotator.models import Corpus, Gold, Layer, RuleSet, Setup, Task, corpora_in_use
from annotator.reading import mlf_examples
from annotator.rule_sets import rule_set_in_use, rules_of
from annotator.splits import held_out_gold
from jobs.models import Job
from jobs.operations import start_job
from jobs.running import Run
from learner.engine.evaluation import evaluate
from learner.models import Scoring
from learner.promotion import rule_sets_for, scores_by_layer, seen_by
from mlf.scoring import Score

MOST_RULE_SETS_SCORED = 25


def start_scoring(layer: Layer, user: User | None = None, *, only_new: bool = False) -> Job:
    """Score the layer's latest rule sets. With `only_new`, those that have a score keep it."""
    assert layer.corpus.project
    parameters = {"layer": layer.pk, "only_new": only_new}
    return start_job(layer.corpus.project, "score-rules", parameters, user, key=f"{layer.pk}-{only_new}")


def start_layer_scoring(corpus: Corpus, user: User | None = None) -> Job:
    assert corpus.project
    return start_job(corpus.project, "score-layers", {"corpus": corpus.pk}, user)


def refresh_layer_scores(corpus: Corpus) -> None:
    """Score the layers, if there are several and their scores are missing or outdated."""
    if layers_of(corpus).count() > 1:
        scores = scores_by_layer(corpus)
        if scores.result is None or scores.outdated:
            start_layer_scoring(corpus)


def score_written_rule_sets() -> None:
    """A written rule set gets one job for each corpus with gold. Others are scored by relearning."""
    written = RuleSet.objects.filter(origin=RuleSet.Origin.WRITTEN, project=OuterRef("corpus__project"))
    gold = Gold.objects.filter(sentence__corpus=OuterRef("corpus"), task=Task.MLF)
    newest = Subquery(written.order_by("-number").values("created_at")[:1])
    setups = Setup.objects.filter(Exists(gold), corpus__in=corpora_in_use(), task=Task.MLF).annotate(
        newest=newest
    )
    for setup in setups.filter(newest__isnull=False).select_related("layer__corpus"):
        jobs = Job.objects.filter(
            project=setup.layer.corpus.project_id, kind="score-rules", parameters__layer=setup.layer_id
        )
        last = jobs.aggregate(at=Max("created_at"))["at"]
        if last is None or last < setup.newest:
            start_scoring(setup.layer, only_new=True)


def score_rule_sets(run: Run, layer: Layer, only_new: bool) -> dict[str, Any]:
    in_use, fitting = rule_set_in_use(layer), rule_sets_for(layer)
    if only_new:
        fitting = fitting.exclude(scorings__layer=layer)
    # The starter set and the one in use are what the others are measured against, however old.
    starters = fitting.filter(origin=RuleSet.Origin.STARTER)
    chosen = {*fitting[:MOST_RULE_SETS_SCORED], *starters, *filter(None, [in_use])}
    rule_sets = sorted(chosen, key=lambda each: -each.number)
    scores, summary = _score_alike(run, layer.corpus, [(layer, each) for each in rule_sets])
    with run.publishing() as result:
        for rule_set, score in zip(rule_sets, scores, strict=True):
            if not (only_new and layer.scorings.filter(rule_set=rule_set).exists()):
                record_score(run.job, layer, rule_set, score, summary["held_out"])
        rows = [
            {"number": each.number, "name": each.name, "in_use": each == in_use, **score.overall.as_json()}
            for each, score in zip(rule_sets, scores, strict=True)
        ]
        result |= summary | {"layer": layer.pk, "layer_name": layer.name, "rule_sets": rows}
    return result


def score_layers(run: Run, corpus: Corpus) -> dict[str, Any]:
    pairs = [(layer, rule_set_in_use(layer)) for layer in layers_of(corpus)]
    scores, summary = _score_alike(run, corpus, pairs)
    layers = [
        {"layer": layer.pk, "name": layer.name, "rule_set": rule_set and rule_set.number}
        for layer, rule_set in pairs
    ]
    return summary | {"layers": layers, "rows": side_by_side(scores)}


def _score_alike(
    run: Run, corpus: Corpus, pairs: Sequence[tuple[Layer, RuleSet | None]]
) -> tuple[list[Score], dict[str, Any]]:
    """Scores on the gold that taught none of the rule sets, and has a tree in each of the layers."""
    examples = {layer: mlf_examples(layer) for layer in {layer for layer, _ in pairs}}
    seen = frozenset[int]().union(*(seen_by(rule_set) for _, rule_set in pairs))
    usable = set.intersection(*map(set, examples.values())) if pairs else set()
    held_out, description = held_out_gold(Task.MLF, corpus, seen, usable)
    scores: list[Score] = []
    for layer, rule_set in pairs:
        run.progress(len(scores), len(pairs), "Scoring")
        scores.append(
            evaluate(rules_of(run.job.project, rule_set), map(examples[layer].__getitem__, held_out))
        )
    return scores, {"corpus": corpus.name, "held_out": len(held_out), "held_out_from": description}


def record_score(job: Job, layer: Layer, rule_set: RuleSet, score: Score, sentences: int) -> None:
    if sentences:
        fields = {"job": job, "sentences": sentences, "score": score.as_json()}
        Scoring.objects.update_or_create(layer=layer, rule_set=rule_set, defaults=fields)


def side_by_side(scores: Sequence[Score]) -> list[dict[str, Any]]:
    """Rows with each score's counts: for all facts, then for each type, the commonest in the gold first."""
    by_type = [(name, [score.of_type(name) for score in scores]) for name in sum(scores, Score()).by_type]
    return [
        {"type": name, "gold": counts[0].gold, "counts": [each.as_json() for each in counts]}
        for name, counts in [("all", [score.overall for score in scores]), *by_type]
    ]
