from io import BytesIO

import pytest
from django.utils import timezone

from annotator import stored
from annotator.drafts import keep_draft
from annotator.flags import raise_flag
from annotator.queues.assignments import assign
from annotator.releases.freezing import start_release
from annotator.rounds import set_plan
from tests.annotator.releases.conftest import sentences  # noqa: F401
from tests.annotator.releases.making import BARK, DOGS, save
from workbench.transfer.exporting import write_project
from workbench.transfer.importing import start_project_import


@pytest.fixture
def worked(project, sentences, admin, curator, annotator, run_jobs):  # noqa: F811
    """The project, with work of many kinds in it."""
    first, _, third, *_ = sentences
    version = save(first, "mlf", curator, DOGS[:1]).pk
    content = stored.decode_facts(DOGS)
    keep_draft(first, "mlf", annotator, content, key="k", version=version, written_at=timezone.now())
    set_plan(first.corpus, "roles", double_share=100)
    save(third, "roles", annotator, BARK)
    save(third, "roles", curator, [])
    raise_flag(first, annotator, "Odd \\u0000 tree")
    first.threads.create(user=curator).comments.create(user=curator, text="Wieso?\nDarum.")
    first.attempts.create(task="mlf", user=annotator, right=1, missed=0, extra=2)
    assign(project, "mlf", [annotator], [third.pk], "The bees")
    correction = project.corrections.create(
        task="mlf", asked={"corpus": str(first.corpus_id)}, curator=curator
    )
    correction.changes.create(
        sentence=first, state="planned", before_id=version, origin="corrected", content=[]
    )
    start_release(project, admin, name="1.0", corpora=[first.corpus])
    run_jobs()
    return project


@pytest.fixture
def exported():
    def export(project):
        write_project(project, file := BytesIO())
        return file.getvalue()

    return export


@pytest.fixture
def bring(outsider, run_jobs):
    """Imports a file as the admin of another project, and gives the job as it ended."""

    def run(data, **options):
        job = start_project_import(BytesIO(data), "all.zip", outsider, **options)
        run_jobs()
        job.refresh_from_db()
        return job

    return run
