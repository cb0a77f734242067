"""The job that works out the paper's grid for a corpus."""

from collections.abc import Sequence
from typing import Any

from django.contrib.auth.models import User

from annotator.models import Corpus, Task
from annotator.spans import is_much_to_learn
from annotator.splits import plan_trial
from annotator.training import start_training
from jobs.helping import PartRun
from jobs.models import Job
from jobs.parts import in_parts
from jobs.running import Run
from srl.engine.grid import Rounds, grid_row
from srl.engine.settings import PAPER_COSTS
from srl.stored_models import role_gold
from srl.training import sentences_of, usable_rounds
from treebank.scores import Counts


def start_grid(target: Corpus, training: Sequence[Corpus] = (), user: User | None = None) -> Job:
    return start_training("role-grid", target, training, user)


def compare_methods(run: Run, target: Corpus, training: Sequence[Corpus]) -> dict[str, Any]:
    run.progress(0, 0, "Reading the gold")
    gold = role_gold([*training, target])
    trial = plan_trial(Task.ROLES, training, target, usable=gold.keys())
    run.log(str(trial))
    keys = list(usable_rounds(trial, gold))
    rounds = [(sentences_of(gold, taught), sentences_of(gold, fold)) for taught, fold in keys]
    much = is_much_to_learn(*(taught for taught, _ in keys))
    rows = in_parts(run, _row, rounds, list(PAPER_COSTS), step="Labelling", worth_splitting=much)
    cells: list[dict[str, Any]] = [
        {"costs": costs, "approach": approach, "accuracy": counts.recall, "arguments": counts.gold}
        for costs, row in zip(PAPER_COSTS, rows, strict=True)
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


def _row(part: PartRun, rounds: Rounds, costs: str) -> dict[str, Counts]:
    return grid_row(rounds, costs, part.progress)
