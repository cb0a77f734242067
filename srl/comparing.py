"""The job that works out the paper's grid for a corpus."""

from collections.abc import Sequence
from typing import Any

from django.contrib.auth.models import User

from annotator.models import Corpus, Task
from annotator.splits import plan_trial
from annotator.training import start_training
from jobs.models import Job
from jobs.running import Run
from srl.engine.grid import grid
from srl.stored_models import role_gold
from srl.training import sentences_of, usable_rounds


def start_grid(target: Corpus, training: Sequence[Corpus] = (), user: User | None = None) -> Job:
    return start_training("role-grid", target, training, user)


def compare_methods(run: Run, target: Corpus, training: Sequence[Corpus]) -> dict[str, Any]:
    run.progress(0, 0, "Reading the gold")
    gold = role_gold([*training, target])
    trial = plan_trial(Task.ROLES, training, target, usable=gold.keys())
    run.log(str(trial))
    rounds = [
        (sentences_of(gold, keys), sentences_of(gold, fold)) for keys, fold in usable_rounds(trial, gold)
    ]
    table = grid(rounds, lambda done, total: run.progress(done, total, "Labelling"))
    cells: list[dict[str, Any]] = [
        {"costs": costs, "approach": approach, "accuracy": counts.recall, "arguments": counts.gold}
        for costs, row in table.items()
        for approach, counts in row.items()
    ]
    return {
        "name": target.name,
        "trained_on": len(trial.training),
        "held_out": len(trial.held_out),
        "held_out_from": trial.description,
        "cells": cells,
        "best": max(cells, key=lambda cell: cell["accuracy"]),
    }
