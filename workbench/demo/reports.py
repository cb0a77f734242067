"""The demo's jobs that beat would not start for a real project. They must wait for its import."""

from django.db.models import Exists, OuterRef

from annotator.models import Corpus
from jobs.models import Job
from srl.auditing import start_audit
from srl.comparing import start_grid
from workbench.demo.views import NAME, WITH_ROLES


def start_reports() -> None:
    audited = Exists(Job.objects.filter(project=OuterRef("project"), kind="role-audit"))
    for corpus in Corpus.objects.filter(~audited, project__name=NAME, name=WITH_ROLES):
        start_audit(corpus)
        start_grid(corpus)
