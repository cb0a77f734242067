"""The demo's jobs that beat would not start for a real project. They must wait for its import."""

from django.db.models import Exists, OuterRef

from annotator.models import corpora_in_use
from jobs.models import Job
from learner.diffs import start_fact_diff
from learner.models import Report
from srl.auditing import start_audit
from srl.comparing import start_grid
from workbench.demo.views import NAME, WITH_ROLES


def start_reports() -> None:
    audited = Exists(Job.objects.filter(project=OuterRef("project"), kind="role-audit"))
    for corpus in corpora_in_use().filter(~audited, project__name=NAME, name=WITH_ROLES):
        start_audit(corpus)
        start_grid(corpus)


def start_rule_diff() -> None:
    """What the first relearning changes in the facts."""
    compared = Exists(Job.objects.filter(project=OuterRef("rule_set__project"), kind="diff-facts"))
    reports = Report.objects.filter(~compared, layer__corpus__in=corpora_in_use().filter(project__name=NAME))
    report = reports.order_by("pk").first()
    if report and report.layer and report.job.result and (number := report.job.result["compared_with"]):
        start_fact_diff(report.layer, report.rule_set.project.rule_sets.get(number=number), report.rule_set)
