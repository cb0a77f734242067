"""The job that trains a role model on gold, scores it, and suggests roles for a corpus.

A person's job always puts its model to use. One that beat started is a challenge to the model in use.
"""

from collections.abc import Sequence
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Max

from annotator.models import Corpus, Layer, Task
from annotator.reading import setup_of
from annotator.splits import Trial, plan_trial
from annotator.training import start_training
from jobs.models import Job
from jobs.running import Run
from projects.models import Project
from srl import engine
from srl.engine.settings import BEST_APPROACH, BEST_COSTS, GIVEN, check_method
from srl.folds import Labelled, label_folds
from srl.models import RoleModel
from srl.reports import figures, headline, label_held_out, learning_curve, score_of
from srl.stored_models import Gold, PackedModel, model_behind, model_in_use, role_gold, was_revised
from srl.suggesting import discard_outdated, least_given, publish, write_suggestions
from srl.training import Method, Trained, common_base, sentences_of, usable_rounds


def start_labelling(
    target: Corpus,
    training: Sequence[Corpus] = (),
    costs: str = BEST_COSTS,
    approach: str = BEST_APPROACH,
    given: str = GIVEN[0],
    user: User | None = None,
) -> Job:
    check_method(costs, approach)
    return start_training("label", target, training, user, costs=costs, approach=approach, given=given)


def label(run: Run, target: Corpus, training: Sequence[Corpus], method: Method) -> dict[str, Any]:
    layer = setup_of(target, Task.ROLES).layer
    rival = None if run.job.created_by_id else model_in_use(target)
    old = _loaded(rival) if rival else None
    run.progress(0, 0, "Reading the gold")
    gold = role_gold([*training, target])
    trial = plan_trial(Task.ROLES, training, target, old.keys if old else frozenset(), usable=gold.keys())
    run.log(str(trial))

    base = old if rival and rival.costs == method.costs and not was_revised(rival) else None
    trained, labelled = _train_and_try(run, layer, gold, trial, method, base)
    report = figures(score_of(gold, labelled), method.given)
    if rival and old:
        theirs = label_held_out(run, gold, [(old.model, sorted(labelled))], method)
        report["rival"] = {"model": str(rival), "score": headline(score_of(gold, theirs), method.given)}
    else:
        report["curve"] = learning_curve(run, gold, trial, method, labelled)

    suggestion_set, content = None, b""
    if not old or report["score"] > report["rival"]["score"]:
        packed = PackedModel(trained.model, trained.model.to_bytes())
        suggestion_set = write_suggestions(run, layer, packed, method, gold, trained.keys)
        content = packed.to_bytes()
    with run.publishing() as result:
        stored = _add_model(run.job, method, trained)
        # A person may have chosen another model meanwhile, and that one was not compared.
        if not run.job.created_by_id and model_in_use(target) != rival:
            suggestion_set = None
        if suggestion_set:
            publish(suggestion_set, stored, content)
        result |= report | _provenance(target, trial, stored) | {"promoted": bool(suggestion_set)}
    if suggestion_set:
        discard_outdated(suggestion_set)
    return result


def _loaded(stored: RoleModel) -> Trained:
    assert stored.suggestion_set
    behind = model_behind(stored.suggestion_set)
    assert behind, "a model in use keeps its content"
    return Trained(behind[0], frozenset(stored.trained_on), stored.built_from)


def _train_and_try(
    run: Run, layer: Layer, gold: Gold, trial: Trial, method: Method, old: Trained | None
) -> tuple[Trained, Labelled]:
    """The model of all the training gold, and the held-out gold as models that never saw it label it."""
    run.progress(0, 0, "Training")
    given = least_given(layer, method.given)

    def build(keys: frozenset[int]) -> Trained:
        model = engine.train(sentences_of(gold, keys), method.costs, given, run.progress)
        return Trained(model, keys, len(keys))

    rounds = list(usable_rounds(trial, gold))
    if base := common_base(trial, build, old):
        run.progress(0, 0, "Scoring")
        models = ((base.grown_to(keys, gold).model, fold) for keys, fold in rounds)
        return base.grown_to(trial.training, gold), label_held_out(run, gold, models, method)
    trained = build(trial.training)
    folds = label_folds(run, gold, rounds, method, given, "Cross-validating")
    return trained, {key: frames for fold in folds for key, frames in fold.items()}


def _provenance(target: Corpus, trial: Trial, stored: RoleModel) -> dict[str, Any]:
    return {
        "corpus": target.pk,
        "name": target.name,
        "model": str(stored),
        "trained_on": len(trial.training),
        "added": len(trial.training) - stored.built_from,
        "held_out": len(trial.held_out),
        "held_out_from": trial.description,
    }


def _add_model(job: Job, method: Method, trained: Trained) -> RoleModel:
    # The lock keeps two models from getting one number.
    project = Project.objects.select_for_update().get(pk=job.project_id)
    models = RoleModel.objects.filter(project=project)
    number = models.aggregate(latest=Max("number", default=0))["latest"] + 1
    return models.create(
        project=project,
        number=number,
        costs=method.costs,
        approach=method.approach,
        trained_on=sorted(trained.keys),
        built_from=trained.built_from,
        job=job,
    )
