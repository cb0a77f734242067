"""Learning a rule set from gold, and promoting it when it beats the one in use on held-out gold."""

from collections.abc import Sequence
from typing import Any

from django.contrib.auth.models import User

from annotator.models import Corpus, RuleSet, Task
from annotator.reading import mlf_examples, setup_of
from annotator.rule_sets import add_rule_set, read_rules, rule_set_in_use, use_rule_set
from annotator.schemes import inventory_of
from annotator.splits import plan_trial
from annotator.training import due_for_training, start_training
from jobs.models import Job
from jobs.running import Run
from learner.engine import DEFAULT_LEARNER, LEARNERS
from learner.engine.evaluation import evaluate
from learner.engine.examples import Example
from learner.models import Report
from mlf import rules
from mlf.scoring import Score
from treebank.scores import Counts


def start_relearning(
    target: Corpus, training: Sequence[Corpus] = (), learner: str = DEFAULT_LEARNER, user: User | None = None
) -> Job:
    return start_training("relearn", target, training, user, learner=learner)


def relearn_where_due() -> None:
    for corpus in due_for_training("relearn", Task.MLF):
        start_relearning(corpus)


def relearn(run: Run, target: Corpus, training: Sequence[Corpus], learner: str) -> dict[str, Any]:
    project, layer = run.job.project, setup_of(target, Task.MLF).layer
    in_use = rule_set_in_use(layer)
    seen = Report.objects.filter(rule_set=in_use).values_list("trained_on", flat=True).first() or ()
    trial = plan_trial(Task.MLF, training, target, frozenset(seen))
    examples: dict[int, Example] = {}
    for corpus in {target, *training}:
        examples |= mlf_examples(setup_of(corpus, Task.MLF).layer)
    inventory = inventory_of(project)
    run.log(str(trial))

    rounds = list(trial.rounds())
    lessons = list(dict.fromkeys([*(keys for keys, _ in rounds), trial.training]))
    learned: dict[frozenset[int], rules.RuleSet] = {}
    for keys in lessons:
        run.progress(len(learned), len(lessons) + 1, "Learning")
        learned[keys] = LEARNERS[learner]([examples[key] for key in sorted(keys)], inventory)

    run.progress(len(lessons), len(lessons) + 1, "Scoring")
    new = sum((evaluate(learned[keys], [examples[key] for key in fold]) for keys, fold in rounds), Score())
    rival = read_rules(project, in_use.text if in_use else "")
    old = evaluate(rival, [examples[key] for key in trial.held_out])
    text = rules.render(learned[trial.training])

    with run.publishing() as result:
        name = f"{learner}, from {len(trial.training)} sentences"
        rule_set = add_rule_set(project, name, RuleSet.Origin.LEARNED, text, learned[trial.training])
        Report.objects.create(rule_set=rule_set, layer=layer, job=run.job, trained_on=sorted(trial.training))
        # An admin may have chosen other rules meanwhile, and those were not compared.
        promoted = new.overall.f1 > old.overall.f1 and rule_set_in_use(layer) == in_use
        if promoted:
            use_rule_set(layer, rule_set)
        result |= {
            "corpus": target.name,
            "rule_set": rule_set.number,
            "rules": rule_set.rule_count,
            "compared_with": in_use and str(in_use),
            "promoted": promoted,
            "trained_on": len(trial.training),
            "held_out": len(trial.held_out),
            "held_out_from": trial.description,
            **_comparison(new, old),
        }
    return result


def _comparison(new: Score, old: Score) -> dict[str, Any]:
    def row(name: str, new: Counts, old: Counts) -> dict[str, Any]:
        return {"type": name, "gold": new.gold, "new": new.as_json(), "in_use": old.as_json()}

    by_type = [
        row(name, new.by_type.get(name, Counts()), old.by_type.get(name, Counts()))
        for name in sorted({*new.by_type, *old.by_type})
    ]
    return {
        "overall": row("all", new.overall, old.overall),
        "by_type": sorted(by_type, key=lambda r: -r["gold"]),
    }
