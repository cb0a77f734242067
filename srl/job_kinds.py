from typing import Any

from annotator.training import corpora_of
from jobs.kinds import job_kind, periodic
from jobs.running import Run
from srl import labelling


@job_kind("label", "Label roles", template="srl/report.html")
def label(run: Run) -> dict[str, Any]:
    return labelling.label(run, *corpora_of(run.job), run.parameters["costs"], run.parameters["approach"])


periodic(labelling.label_where_due)
