"""Improving a layer's rule set from gold, and promoting the result when it wins on held-out gold."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from django.contrib.auth.models import User

from annotator.models import Corpus, Layer, RuleSet, Split, Task
from annotator.reading import gold_of, mlf_examples, setup_of
from annotator.rule_sets import add_rule_set, interpreter_for, rule_set_in_use, text_of
from annotator.schemes import scheme_of
from annotator.spans import is_much_to_learn
from annotator.splits import Trial, plan_trial
from annotator.training import due_for_training, start_training
from jobs.helping import PartRun
from jobs.models import Job
from jobs.parts import in_parts
from jobs.running import Run
from learner.engine import DEFAULT_LEARNER, LEARNERS
from learner.engine.evaluation import evaluate
from learner.engine.examples import Example
from learner.models import Report
from learner.promotion import Outcome, promote, seen_by
from learner.scoring import record_score, refresh_layer_scores, side_by_side
from learner.statements import render_like
from mlf import rules
from mlf.inventory import FactType
from mlf.scoring import Score
from treebank.errors import WorkbenchError

# Gold must grow by this share between two automatic jobs, as less would hardly change the rules.
GROWTH = 0.1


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

    scheme, start_text = scheme_of(project), in_use.text if in_use else ""
    course = _Course(
        learner, examples, dict(scheme.inventory), start_text, tuple(scheme.known_types.values())
    )
    start = course.start
    learned, new = _learn_and_score(run, course, trial)
    _check_written_rules(start, learned)
    old = course.score(start, trial.held_out)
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


class _Course(NamedTuple):
    """All that a learner is given. The folds get it whole, since gold and scheme may change meanwhile."""

    learner: str
    examples: dict[int, Example]
    inventory: dict[str, FactType]
    start_text: str
    known_types: tuple[FactType, ...]

    @property
    def start(self) -> rules.RuleSet:
        return interpreter_for(self.start_text, self.known_types).rule_set

    def learn(self, keys: frozenset[int], progress: Callable[[int, int], None]) -> rules.RuleSet:
        lesson = [self.examples[key] for key in sorted(keys)]
        return LEARNERS[self.learner](lesson, self.inventory, start=self.start, progress=progress)

    def score(self, rule_set: rules.RuleSet, keys: Iterable[int]) -> Score:
        return evaluate(rule_set, [self.examples[key] for key in keys])


def _learn_and_score(run: Run, course: _Course, trial: Trial) -> tuple[rules.RuleSet, Score]:
    """The rules from all of the trial's training gold, and the score of its rounds."""
    run.progress(0, 0, "Learning")
    learned = course.learn(trial.training, run.progress)
    run.progress(0, 0, "Scoring")
    scores = [course.score(learned, fold) for keys, fold in trial.rounds() if keys == trial.training]
    if folds := [(keys, fold) for keys, fold in trial.rounds() if keys != trial.training]:
        much = is_much_to_learn(*(keys for keys, _ in folds))
        scores += in_parts(run, _score_fold, course, folds, step="Cross-validating", worth_splitting=much)
    return learned, sum(scores, Score())


def _score_fold(part: PartRun, course: _Course, lesson: tuple[frozenset[int], list[int]]) -> Score:
    keys, fold = lesson
    return course.score(course.learn(keys, part.progress), fold)


def _check_written_rules(start: rules.RuleSet, learned: rules.RuleSet) -> None:
    """Every learner promises to keep them. A person's work is too dear to rest on a promise."""
    kept = {rule for rule in learned.rules if rule.support is None}
    for rule in start.rules:
        if rule.support is None and rule not in kept:
            raise WorkbenchError(
                f"The learner lost the hand-written rule on line {rule.line}, so its result was discarded."
            )
