"""What a test's real workers load beside the product, so that no test depends on which of them is faster."""

import time
from pathlib import Path

from jobs.helping import PartAttempt, PartRun
from jobs.kinds import job_kind
from jobs.models import Part
from jobs.parts import in_parts


def _wait_for(condition, part):
    while not condition():
        part.progress(0, 1)
        time.sleep(0.05)


def _hold(part: PartRun, gate: str, number: int) -> None:
    _wait_for(Path(gate).exists, part)


@job_kind("hold", "Hold slots until a file exists")
def hold(run):
    in_parts(run, _hold, run.parameters["gate"], range(4), step="Holding")


def _perform_in_company(attempt, codec, shared, perform=PartAttempt.perform):
    """No part of the product's own jobs begins until a second worker has claimed one."""
    claimed = Part.objects.filter(split=attempt._part.split_id).exclude(worker="")
    if codec.work is not _hold:
        _wait_for(lambda: claimed.values("worker").distinct().count() > 1, attempt)
    perform(attempt, codec, shared)


PartAttempt.perform = _perform_in_company
