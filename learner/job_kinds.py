from typing import Any

from annotator.models import Layer
from annotator.spans import is_small
from annotator.training import corpora_of
from jobs.kinds import job_kind, periodic
from jobs.models import Job
from jobs.running import Run
from learner import diffs, relearning, scoring


def _has_small_corpus(job: Job) -> bool:
    named = job.parameters
    return is_small(layers=named["layer"]) if "layer" in named else is_small(pk=named["corpus"])


@job_kind("relearn", "Relearn rules", template="learner/report.html")
def relearn(run: Run) -> dict[str, Any]:
    _, training = corpora_of(run.job)
    return relearning.relearn(run, _layer(run), training, run.parameters["learner"])


@job_kind("score-rules", "Score rule sets", template="learner/report_scores.html", is_short=_has_small_corpus)
def score_rules(run: Run) -> dict[str, Any]:
    return scoring.score_rule_sets(run, _layer(run), run.parameters["only_new"])


@job_kind("score-layers", "Score layers", template="learner/layer_scores.html", is_short=_has_small_corpus)
def score_layers(run: Run) -> dict[str, Any]:
    return scoring.score_layers(run, run.job.project.corpora.get(pk=run.parameters["corpus"]))


@job_kind(
    "diff-facts",
    "Compare the facts of two rule sets",
    template="learner/diff_facts.html",
    is_short=_has_small_corpus,
)
def diff_facts(run: Run) -> dict[str, Any]:
    old, new = (run.job.project.rule_sets.get(number=run.parameters[side]) for side in ("old", "new"))
    return diffs.diff_facts(run, _layer(run), old, new)


def _layer(run: Run) -> Layer:
    return Layer.objects.select_related("corpus").get(pk=run.parameters["layer"])


periodic(relearning.relearn_where_due)
periodic(scoring.score_written_rule_sets)
