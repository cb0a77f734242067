"""The demo project after a team has worked in it, with every kind of record that a project can have."""

import pytest
from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from annotator.annotations import save_annotation
from annotator.drafts import keep_draft
from annotator.queues.claims import next_to_read
from annotator.reading import setup_of
from annotator.suggestions import suggestion_for
from jobs.kinds import periodic_chores
from projects.models import Project
from projects.operations import add_member
from tests.annotator.samples import clause
from workbench.backups.layout import dump_table, kept_models
from workbench.deletion.deleting import delete
from workbench.demo.views import NAME, WITH_MLFS, WITH_ROLES, open_demo
from workbench.transfer.rows import store_as_they_are
from workbench.versions import present_version

DELETED = "Pilot study"
# Migrating fills these, and the project refers to neither.
_THERE_ALREADY = ("auth.Permission", "contenttypes.ContentType")
_rows = {}


@pytest.fixture
def busy_project(db, as_user, import_files, run_jobs):
    """The cast have their roles in it, so ask for it before them. `second` is one more annotator.

    Its jobs take seconds, so it is built once, and each test gets a copy of its rows.
    """
    if not _rows:
        with transaction.atomic():
            _build(as_user, import_files, run_jobs)
            for label, model in kept_models(present_version()).items():
                if label not in _THERE_ALREADY:
                    _rows[model] = list(dump_table(model))
            transaction.set_rollback(True)
    with transaction.atomic():
        for model, rows in _rows.items():
            store_as_they_are(model, map(list, rows))
    return Project.objects.get(name=NAME)


def _build(as_user, import_files, run_jobs):
    names = ("admin", "curator", "annotator", "viewer", "second")
    admin, curator, annotator, viewer, second = map(User.objects.create_user, names)
    project = open_demo(admin)
    for user in (curator, annotator, viewer):
        add_member(project, user, user.username)
    add_member(project, second, "annotator")

    def send(user, method, path, **body):
        response = getattr(as_user(user), method)(f"/api/projects/{project.pk}/{path}", body)
        assert response.status_code < 300, (path, response.content)
        return response.json() if response.content else None

    while run_jobs():
        for chore in periodic_chores():
            chore()
    for name, task in ((WITH_MLFS, "mlf"), (WITH_ROLES, "roles")):
        corpus = project.corpora.get(name=name)
        _annotate(corpus, task, admin)
        send(admin, "put", f"corpora/{corpus.pk}/{task}/plan/", double_share=100)
        _annotate_apart(corpus, task, annotator, second)
        send(admin, "put", f"corpora/{corpus.pk}/{task}/plan/", double_share=0, order="informative")
        _settle_one(send, task, curator)
    corpus = project.corpora.get(name=WITH_MLFS)
    _discuss(send, corpus, annotator)
    _manage(send, corpus, admin)
    _delete_one(import_files(project, {"pilot.conllu": clause("pilot")}, name=DELETED), admin)
    for name in ("1.0", "2.0"):
        send(admin, "post", "releases/", name=name, unannotated=name == "2.0")
        run_jobs()
    send(admin, "post", "file/")
    run_jobs()
    send(annotator, "post", f"corpora/{corpus.pk}/mlf/next/")


def _save(sentence, task, user, dropped):
    shown = setup_of(sentence.corpus, task).suggestion_set
    content = suggestion_for(shown, sentence)[dropped:]
    save_annotation(sentence.corpus.project, sentence, task, user, content, version=0, suggestion_set=shown)


def _annotate(corpus, task, user):
    for number in range(10):
        _save(next_to_read(corpus, task), task, user, dropped=number < 4)


def _annotate_apart(corpus, task, first, second):
    """Leaves a round that is open, one that is agreed and two that are disputed."""
    waiting = corpus.sentences.filter(rounds__task=task).order_by("-number")
    for sentence, entries in zip(waiting, [(0,), (0, 0), (0, 1), (0, 1)], strict=False):
        for user, dropped in zip((first, second), entries, strict=False):
            _save(sentence, task, user, dropped)


def _settle_one(send, task, curator):
    path = (
        f"sentences/{send(curator, 'get', 'disputes/', task=task)['results'][0]['sentence']}/{task}/dispute/"
    )
    send(curator, "put", path, version=send(curator, "get", path)["version"], content=[])


def _discuss(send, corpus, user):
    sentence = corpus.sentences.get(number=2)
    send(user, "post", f"sentences/{sentence.pk}/flags/", kind="discuss", note="The object hangs too low.")
    send(user, "post", f"sentences/{sentence.pk}/comments/", text="Is this a particle verb?")
    send(user, "post", f"sentences/{sentence.pk}/mlf/practice/", content=[])
    version = sentence.gold.get(task="mlf").revision_id
    keep_draft(sentence, "mlf", user, (), key="first", version=version, written_at=timezone.now())


def _manage(send, corpus, admin):
    send(admin, "post", "invitations/", role="viewer")
    send(admin, "post", "assignments/", task="mlf", people=["second"], corpus=corpus.pk, first=1, last=5)
    send(admin, "put", f"layers/{setup_of(corpus, 'mlf').layer_id}/pin/")
    correction = send(admin, "post", "corrections/", facts="not(E)", remedy="delete")
    send(admin, "post", f"corrections/{correction['id']}/apply/")


def _delete_one(corpus, admin):
    _save(corpus.sentences.get(), "mlf", admin, dropped=1)
    delete(corpus, admin)
