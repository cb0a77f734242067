import pytest
from django.core.files.base import ContentFile

from annotator.importing.uploads import start_import
from annotator.releases.freezing import start_release
from projects.models import Project
from tests.annotator.releases.making import BARK, DOGS, FILES, save


@pytest.fixture
def sentences(project, annotator, import_files):
    """The first has an MLF and roles, the second empty ones, the third none, and the last two an MLF."""
    sentences = list(import_files(project, FILES, name="Animals").sentences.order_by("number"))
    for place, rows in ((0, DOGS), (1, []), (3, DOGS[:1]), (4, DOGS)):
        save(sentences[place], "mlf", annotator, rows)
    save(sentences[0], "roles", annotator, BARK)
    save(sentences[1], "roles", annotator, [])
    return sentences


@pytest.fixture
def freeze(project, admin, run_jobs):
    def run(name="1.0", project=project, **options):
        job = start_release(project, admin, name=name, **options)
        run_jobs()
        job.refresh_from_db()
        assert job.state == "done", job.error
        return project.releases.get(name=name)

    return run


@pytest.fixture
def elsewhere(db):
    return Project.objects.create(name="Empty")


@pytest.fixture
def upload(elsewhere, run_jobs):
    """Imports a zip into the empty project, and gives the job as it ended."""

    def run(data, *others):
        job = start_import(elsewhere, [ContentFile(data, "gold.zip"), *others])
        run_jobs()
        job.refresh_from_db()
        return job

    return run
