import gc

import pytest
from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from hypothesis import settings
from rest_framework.test import APIClient

from annotator.importing.uploads import start_import
from jobs.models import Job, State
from jobs.running import claim
from projects.models import Project
from projects.operations import create_project

pytest_plugins = [
    "tests.selection",
    "tests.corpora",
    "tests.serving",
    "tests.services",
    "tests.set_ups",
    "tests.browsing",
    "tests.routes",
    "tests.busy_project",
    "tests.hostile_project",
    "tests.prolog",
    "tests.no_skips",
    "tests.spacy_pipelines",
]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Each full garbage collection would look through all modules and tests again, which never go."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def unhurried_search(monkeypatch):
    """What a search finds must not depend on how busy the machine is."""
    monkeypatch.setattr("annotator.search.finding.monotonic", lambda: 0)


@pytest.fixture
def project(db):
    return Project.objects.create(name="Treebank")


def _member(role):
    @pytest.fixture(name=role)
    def member(project):
        user = User.objects.filter(username=role).first() or User.objects.create_user(role)
        project.memberships.create(user=user, role=role)
        return user

    return member


admin, curator, annotator, viewer = map(_member, ["admin", "curator", "annotator", "viewer"])


@pytest.fixture
def outsider(db):
    """The admin of another project."""
    user = User.objects.create_user("outsider")
    create_project("Elsewhere", user)
    return user


@pytest.fixture
def as_user(db):
    """Makes a client with a user's login, for pages and API alike. It posts JSON unless given a `format`."""

    def client_of(user):
        client = APIClient()
        client.force_login(user)
        return client

    return client_of


def _run_jobs():
    ran = []
    while job := Job.objects.filter(state=State.QUEUED).last():
        claim(job.pk).perform()
        ran += Job.objects.filter(pk=job.pk)  # The job that erases a project goes with it.
    return ran


@pytest.fixture
def run_jobs(db):
    """Runs the queued jobs, and those they start, in this thread. Returns them as they ended."""
    return _run_jobs


@pytest.fixture
def import_files(db):
    """Imports {name: text or bytes} as the upload page would, and gives the corpus."""

    def run(project, files, **options):
        contents = [
            ContentFile(each.encode() if isinstance(each, str) else each, name)
            for name, each in files.items()
        ]
        job = start_import(project, contents, again=True, **options)
        _run_jobs()
        job.refresh_from_db()
        assert job.state == State.DONE, job.error
        return project.corpora.get(pk=job.result["corpus"])

    return run


def pytest_ignore_collect(collection_path):
    """Looking for doctests would import every module here, also those that patch a test's real workers."""
    return (collection_path.suffix == ".py" and not collection_path.name.startswith("test_")) or None
