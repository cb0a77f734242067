from typing import Any

from annotator.training import corpora_of
from jobs.kinds import job_kind, periodic
from jobs.running import Run
from srl import auditing, comparing, labelling, retraining, suggesting
from srl.training import Method


@job_kind("label", "Label roles", template="srl/report.html")
def label(run: Run) -> dict[str, Any]:
    method = Method._make(run.parameters[name] for name in Method._fields)
    return labelling.label(run, *corpora_of(run.job), method)


@job_kind("role-audit", "Audit roles", template="srl/audit_result.html")
def audit(run: Run) -> dict[str, Any]:
    corpus, _ = corpora_of(run.job)
    return auditing.audit_corpus(run, corpus, run.parameters["costs"], run.parameters["approach"])


@job_kind("role-grid", "Compare role methods", template="srl/grid.html")
def grid(run: Run) -> dict[str, Any]:
    return comparing.compare_methods(run, *corpora_of(run.job))


periodic(retraining.retrain_where_due)
periodic(suggesting.clear_abandoned)
