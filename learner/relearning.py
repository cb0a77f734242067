"""Improving a layer's rule set from gold, and promoting the result when it wins on held-out gold."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from django.contrib.auth.models import User

from annotator.models import Corpus, Layer, RuleSet, Split, Task
from annotator.reading import gold_of, mlf_examples, setup_of
from annotator.rule_sets import add_rule_set, rule_set_in_use, rules_of, text_of
from annotator.schemes import inventory_of
from annotator.splits import Trial, plan_trial
from annotator.training import due_for_training, start_training
from jobs.models import Job
from jobs.running import Run
from learner.engine import DEFAULT_LEARNER, LEARNERS
from learner.engine.evaluation import evaluate
from learner.engine.examples import Example
from learner.models import Report
from learner.promotion import Outcome, promote, seen_by
from learner.scoring import record_score, refresh_layer_scores, side_by_side
from learner.statements import render_like
from mlf import rules
from mlf.scoring import Score
from treebank.errors import WorkbenchError

# Gold must grow by this share between two automatic jobs, as less would hardly change the rules.
GROWTH = 0.1
_STEPS_A_LESSON = 100


def start_relearning(
    target: Corpus,
    training: Sequence[Corpus] = (),
    learner: str = DEFAULT_LEARNER,
    user: User | None = None,
    layer: Layer | None = None,
) -> Job:
    """Learn for a layer of the target, by default the one in use."""
    layer = layer or setup_of(target, Task.MLF).layer
    if layer.corpus_id != target.pk:
        raise WorkbenchError(f"{layer} is not a layer of {target}.")
    return start_training("relearn", target, training, user, learner=learner, layer=layer.pk)


def relearn_where_due() -> None:
    for corpus in due_for_training("relearn", Task.MLF, growth=GROWTH):
        # Where documents are split whole, the first ones to be annotated may all be held out.
        if gold_of(corpus, Task.MLF, [Split.TRAIN]).exists():
            start_relearning(corpus)


def relearn(run: Run, layer: Layer, training: Sequence[Corpus], learner: str) -> dict[str, Any]:
    project, target, in_use = run.job.project, layer.corpus, rule_set_in_use(layer)
    examples = mlf_examples(layer)
    for corpus in set(training) - {target}:
        examples |= mlf_examples(setup_of(corpus, Task.MLF).layer)
    seen = seen_by(in_use)
    trial = plan_trial(Task.MLF, training, target, seen, examples.keys())
    run.log(str(trial))

    start = rules_of(project, in_use)
    learned, new = _learn_and_score(run, learner, trial, examples, start)
    _check_written_rules(start, learned)
    old = evaluate(start, [examples[key] for key in trial.held_out])
    text = render_like(learned, start, text_of(in_use) if in_use else "")

    with run.publishing() as result:
        name = f"{learner}, from {len(trial.training):,} sentences"
        rule_set = add_rule_set(project, name, RuleSet.Origin.LEARNED, text, learned)
        taught = sorted(trial.training | seen)
        Report.objects.create(rule_set=rule_set, layer=layer, job=run.job, trained_on=taught)
        for scored, score in (rule_set, new), (in_use, old):
            if scored:
                record_score(run.job, layer, scored, score, len(trial.held_out))
        if new.overall.f1 > old.overall.f1:
            outcome = promote(layer, rule_set, in_use)
        else:
            outcome = Outcome.NO_BETTER if trial.held_out else Outcome.UNTESTED
        refresh_layer_scores(target)
        result |= {
            "corpus": target.name,
            "layer_name": layer.name,
            "rule_set": rule_set.number,
            "rules": rule_set.rule_count,
            "compared_with": in_use and in_use.number,
            "outcome": outcome,
            "promoted": outcome == Outcome.PROMOTED,
            "trained_on": len(trial.training),
            "held_out": len(trial.held_out),
            "held_out_from": trial.description,
            "columns": [
                {"name": "New", "rule_set": rule_set.number},
                {"name": "Before", "rule_set": in_use and in_use.number},
            ],
            "rows": side_by_side([new, old]),
        }
    return result


def _learn_and_score(
    run: Run, learner: str, trial: Trial, examples: Mapping[int, Example], start: rules.RuleSet
) -> tuple[rules.RuleSet, Score]:
    """The rules from all of the trial's training gold, and the score of its rounds."""
    inventory, rounds = inventory_of(run.job.project), list(trial.rounds())
    lessons = list(dict.fromkeys([*(keys for keys, _ in rounds), trial.training]))

    def report(lesson: int, done: int, total: int) -> None:
        steps = int((lesson + done / max(total, 1)) * _STEPS_A_LESSON)
        run.progress(steps, len(lessons) * _STEPS_A_LESSON, "Learning")

    learned: dict[frozenset[int], rules.RuleSet] = {}
    for number, keys in enumerate(lessons):
        report(number, 0, 1)
        lesson = [examples[key] for key in sorted(keys)]
        learned[keys] = LEARNERS[learner](lesson, inventory, start=start, progress=partial(report, number))
    run.progress(0, 0, "Scoring")
    scores = (evaluate(learned[keys], [examples[key] for key in fold]) for keys, fold in rounds)
    return learned[trial.training], sum(scores, Score())


def _check_written_rules(start: rules.RuleSet, learned: rules.RuleSet) -> None:
    """Every learner promises to keep them. A person's work is too dear to rest on a promise."""
    kept = {rule for rule in learned.rules if rule.support is None}
    for rule in start.rules:
        if rule.support is None and rule not in kept:
            raise WorkbenchError(
                f"The learner lost the hand-written rule on line {rule.line}, so its result was discarded."
            )
