"""Training a role model on gold, scoring it, and suggesting roles for a corpus."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Max

from annotator.models import Corpus, Layer, SuggestionSet, Task
from annotator.queues import next_sentence
from annotator.reading import parsed, setup_of
from annotator.splits import Trial, plan_trial
from annotator.suggestions import discard_earlier, store_suggestions
from annotator.training import due_for_training, start_training
from jobs.models import Job
from jobs.running import Run
from projects.models import Project
from srl import engine
from srl.engine.settings import BEST_APPROACH, BEST_COSTS
from srl.models import RoleModel
from srl.stored_models import role_gold
from treebank.frames import Frame
from treebank.role_scores import score_roles
from treebank.sentence import Sentence


def start_labelling(
    target: Corpus,
    training: Sequence[Corpus] = (),
    costs: str = BEST_COSTS,
    approach: str = BEST_APPROACH,
    user: User | None = None,
) -> Job:
    return start_training("label", target, training, user, costs=costs, approach=approach)


def label_where_due() -> None:
    for corpus in due_for_training("label", Task.ROLES):
        if next_sentence(corpus, Task.ROLES):
            start_labelling(corpus)


def label(run: Run, target: Corpus, training: Sequence[Corpus], costs: str, approach: str) -> dict[str, Any]:
    trial = plan_trial(Task.ROLES, training, target)
    run.progress(0, 0, "Reading the gold")
    gold = role_gold([*training, target])
    run.log(str(trial))
    run.progress(0, 0, "Training")
    model = engine.train((gold[key] for key in sorted(trial.training)), costs)

    layer = setup_of(target, Task.ROLES).layer
    suggestion_set = SuggestionSet.objects.create(layer=layer, task=Task.ROLES)
    suggested: dict[int, tuple[Frame, ...]] = {}
    for batch in _unlearned(run, layer, gold, trial):
        frames = dict(zip(batch, model.label(list(batch.values()), approach), strict=True))
        store_suggestions(suggestion_set, frames)
        suggested |= {key: frames[key] for key in trial.held_out.intersection(frames)}
    if trial.training & trial.held_out:
        suggested = _crossvalidated(trial, gold, costs, approach)
    score = score_roles((gold[key].frames or (), frames) for key, frames in suggested.items())
    content = model.to_bytes()

    with run.publishing() as result:
        stored = _add_model(run.job, costs, approach, content, trial)
        stored.suggestion_set = suggestion_set
        stored.save()
        suggestion_set.source = str(stored)
        suggestion_set.save()
        suggestion_set.put_to_use()
        result |= {
            "corpus": target.pk,
            "name": target.name,
            "model": str(stored),
            "trained_on": len(trial.training),
            "held_out": len(trial.held_out),
            "held_out_from": trial.description,
            "arguments": score.labelled.gold,
            "accuracy": score.accuracy,
            "by_role": [{"role": role, **counts.as_json()} for role, counts in score.by_role.items()],
        }
    discard_earlier(suggestion_set)
    return result


def _unlearned(
    run: Run, layer: Layer, gold: dict[int, Sentence], trial: Trial
) -> Iterator[dict[int, Sentence]]:
    """Batches of the sentences with frames to label. The model would only echo those it was trained on."""
    done = 0
    for batch in parsed(layer.parses.all()):
        run.progress(done, layer.corpus.sentence_count, "Labelling")
        done += len(batch)
        sentences = {key: gold.get(key, each) for key, each in batch.items() if key not in trial.training}
        yield {key: each for key, each in sentences.items() if each.frames is not None}


def _crossvalidated(
    trial: Trial, gold: dict[int, Sentence], costs: str, approach: str
) -> dict[int, tuple[Frame, ...]]:
    suggested: dict[int, tuple[Frame, ...]] = {}
    for keys, fold in trial.rounds():
        model = engine.train((gold[key] for key in sorted(keys)), costs)
        suggested |= zip(fold, model.label([gold[key] for key in fold], approach), strict=True)
    return suggested


def _add_model(job: Job, costs: str, approach: str, content: bytes, trial: Trial) -> RoleModel:
    # The lock keeps two models from getting one number.
    project = Project.objects.select_for_update().get(pk=job.project_id)
    models = RoleModel.objects.filter(project=project)
    number = models.aggregate(latest=Max("number", default=0))["latest"] + 1
    return models.create(
        project=project,
        number=number,
        costs=costs,
        approach=approach,
        content=content,
        trained_on=sorted(trial.training),
        job=job,
    )
