"""Writes the fixture of the present version: `./run test tests/stored/write.py`.

It is a test, which runs only when it is named, so that it can build on `busy_project`.
"""

import json
from io import BytesIO

from django.contrib.auth.models import Group, Permission
from django.db import transaction

from annotator.models import Claim, Draft, Release, Revision, StoredFile
from annotator.reading import setup_of
from annotator.releases.freezing import start_release
from jobs.models import Part, Split, State
from jobs.running import claim
from projects.first_admin import setup_path
from projects.operations import create_project
from projects.password_resets import issue_reset
from projects.tokens import create_token
from srl.auditing import start_audit
from srl.labelling import start_labelling
from srl.models import HiddenSet
from tests.annotator.releases.making import bytes_of, save
from tests.routes import address_of, all_routes
from tests.serving import ROOT
from tests.stored.seen import HASHERS, PASSWORD, answer_to, folder_to_write, gold_of, labels_by_stored_model
from workbench.backups.writing import back_up
from workbench.demo.views import WITH_MLFS, WITH_ROLES
from workbench.transfer.exporting import start_export, write_project
from workbench.transfer.importing import start_project_import

# The routes that show stored data, and whose answers depend on neither the clock nor the machine.
ROUTES = {
    "projects": "project members",
    "annotator": """
        corpora layers acceptance rule-sets rule-set-text scheme guidelines assignments plan corrections
        correction-changes disputes mlf-dispute roles-dispute agreement comments threads open-flags practice
        releases release-file
    """,
    "learner": "layer-rules scores",
    "srl": "doubts rolesets",
}


def test_write_the_fixture(busy_project, admin, annotator, as_user, run_jobs, settings, monkeypatch):
    project, folder = busy_project, folder_to_write(ROOT)
    folder.mkdir(exist_ok=True)
    settings.PASSWORD_HASHERS = HASHERS
    monkeypatch.setattr("annotator.releases.packages._LEVEL", 9)  # The files stay in the repository for ever.
    tokens = _add_entrances(admin, annotator)
    _keep_it_small(admin)
    _add_work(project, admin, as_user(admin))
    run_jobs()
    start_release(project, admin, name="3.0", unannotated=True)
    assert [job.error for job in run_jobs()] == [""]
    (folder / "release.zip").write_bytes(bytes_of(project.releases.get(name="3.0")))
    _export_without_role_model(project, folder / "project.zip")
    _leave_work_unfinished(project, admin)
    # As they will have by the time that the fixture is opened.
    Claim.objects.update(expires_at=project.created_at)
    expected = {
        "project": project.pk,
        "tokens": tokens,
        "gold": gold_of(project, tokens["admin"]),
        "labels": labels_by_stored_model(project),
    }
    answers = [[who, address, answer_to(address, tokens[who])] for who, address in _addresses(project)]
    (folder / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")
    (folder / "answers.jsonl").write_text("".join(json.dumps(each) + "\n" for each in answers))
    manifest = back_up(folder / "backup.zip")
    (folder / "backup.zip").chmod(0o644)
    assert [label for label, table in manifest.tables.items() if not table.rows] == []


def _add_entrances(admin, annotator):
    admin.set_password(PASSWORD)
    admin.save()
    issue_reset(annotator, admin)
    setup_path()
    # The workbench does not use these tables of Django's, but a backup has them.
    permission = Permission.objects.get(codename="view_project")
    admin.groups.add(group := Group.objects.create(name="Readers"))
    group.permissions.add(permission)
    admin.user_permissions.add(permission)
    return {user.username: create_token(user, "script")[1] for user in (admin, annotator)}


def _keep_it_small(admin):
    """One release is enough, and the stored export is that of an empty project."""
    Release.objects.all().delete()
    StoredFile.objects.all().delete()
    start_export(create_project("Empty", admin))


def _export_without_role_model(project, path):
    """The backup has it, and it is larger than all the rest."""
    with transaction.atomic(), path.open("wb") as file:
        project.role_models.update(content=None)
        write_project(project, file)
        transaction.set_rollback(True)


def _add_work(project, admin, client):
    """A changed scheme, a search index, and a second revision with a role for the audit to doubt."""
    api = f"/api/projects/{project.pk}"
    assert (
        client.put(f"{api}/scheme/guidelines/", {"text": "# Füße *first*", "version": 0}).status_code == 200
    )
    assert client.post(f"{api}/scheme/roles/", {"name": "ARGM-WHY"}).status_code == 201
    assert client.get(_search(project)).status_code == 200
    corpus = project.corpora.get(name=WITH_ROLES)
    gold = Revision.objects.filter(annotation__sentence__corpus=corpus, annotation__annotator=admin)
    revision = next(each for each in gold.order_by("pk") if "ARG0" in json.dumps(each.content))
    mistaken = json.loads(json.dumps(revision.content).replace("ARG0", "ARGM-WHY"))
    save(revision.annotation.sentence, "roles", admin, mistaken)
    start_audit(corpus, user=admin)


def _leave_work_unfinished(project, admin):
    """A project that waits to be imported, and a labelling job in the middle of its parts."""
    write_project(create_project("On its way", admin), file := BytesIO())
    start_project_import(file, "arriving.zip", admin, name="Arriving")
    corpus = project.corpora.get(name=WITH_ROLES)
    job = claim(start_labelling(corpus, costs="binary", user=admin).pk, "a worker").job
    hidden = setup_of(corpus, "roles").layer.suggestion_sets.create(task="roles")
    HiddenSet.objects.create(suggestion_set=hidden, job=job, attempt=job.attempt)
    split = Split.objects.create(job=job, attempt=job.attempt, work="labelling", shared=b"", digest="0" * 64)
    Part.objects.create(split=split, number=0, piece=b"", state=State.RUNNING, worker="a worker")


def _addresses(project):
    routes = {route.name: route for route in all_routes()}
    for app, names in ROUTES.items():
        yield from (("admin", address_of(routes[f"{app}:api-{name}"], project)) for name in names.split())
    yield "admin", _search(project)
    sentences = f"/api/projects/{project.pk}/sentences"
    by_people = Revision.objects.filter(
        annotation__sentence__corpus__project=project, suggested__isnull=False
    )
    places = sorted(set(by_people.values_list("annotation__sentence", "annotation__task")))
    for sentence, task in places:
        yield "admin", f"{sentences}/{sentence}/{task}/revisions/"
    for sentence, task in places[::8]:
        yield "admin", f"{sentences}/{sentence}/{task}/"
    for draft in Draft.objects.order_by("pk"):
        yield draft.user.username, f"{sentences}/{draft.sentence_id}/{draft.task}/"


def _search(project):
    corpus = project.corpora.get(name=WITH_MLFS)
    return f"/api/projects/{project.pk}/sentences/?corpus={corpus.pk}&tree=n+%3D+[cat:+PP]"
