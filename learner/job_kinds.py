from typing import Any

from annotator.training import corpora_of
from jobs.kinds import job_kind, periodic
from jobs.running import Run
from learner import relearning


@job_kind("relearn", "Relearn rules", template="learner/report.html")
def relearn(run: Run) -> dict[str, Any]:
    return relearning.relearn(run, *corpora_of(run.job), run.parameters["learner"])


periodic(relearning.relearn_where_due)
