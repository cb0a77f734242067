"""Deleting, restoring and erasing in a project that has every kind of record."""

from django.apps import apps
from django.contrib.auth.models import User

from annotator.models import Corpus
from projects.models import Project
from tests.routes import address_of, all_routes
from workbench.deletion.deleting import delete, restore
from workbench.deletion.erasing import start_erasing
from workbench.demo.views import WITH_MLFS, WITH_ROLES
from workbench.transfer.tables import lies_within, rows_of, tables

# Records of what was done or published keep the name that the corpus had.
HISTORY = ("jobs:", "deletion:", "annotator:release", "annotator:api-release", "transfer:")


def rows(project):
    return {model: list(rows_of(model, project).order_by("pk").values()) for model in tables()}


def answers(client, addresses):
    found = {}
    for name, address in addresses.items():
        response = client.get(address)
        found[name] = response.status_code, response.getvalue().decode(errors="replace")
    return found


def showing(text, found):
    return {name for name, (_, body) in found.items() if text in body and not name.startswith(HISTORY)}


def test_out_of_sight_then_whole_then_gone(busy_project, admin, as_user, run_jobs):
    project, client = busy_project, as_user(admin)
    addresses = {
        route.name: address_of(route, project)
        for route in all_routes()
        if "get" in route.methods and route.name not in ("healthz", "schema")
    }
    addresses |= {f"jobs:{job.pk}": job.get_absolute_url() for job in project.jobs.all()}
    inside = {name for name, address in addresses.items() if f"projects/{project.pk}/" in address}
    german, english = (project.corpora.get(name=name) for name in (WITH_MLFS, WITH_ROLES))
    signs = [WITH_MLFS, WITH_ROLES, "The object hangs too low.", "Is this a particle verb?"]
    found = answers(client, addresses)
    assert all(showing(sign, found) for sign in signs)
    before = rows(project)

    delete(project, admin)
    found = answers(client, addresses)
    assert {name for name in inside if found[name][0] != 404} <= {
        "deletion:project",
        *(f"deletion:api-project-{step}" for step in ("deletion", "restore", "erase")),
    }
    assert not showing(project.name, found)
    restore(project)

    for corpus in (german, english):
        delete(corpus, admin)
    found = answers(client, addresses)
    assert {sign: names for sign in signs if (names := showing(sign, found))} == {}
    assert found["annotator:api-release-file"][0] == found["learner:rule-set"][0] == 200
    for corpus in (german, english):
        restore(corpus)
    assert rows(project) == before

    start_erasing(delete(german), german.name)
    assert [job.state for job in run_jobs()] == ["done"]
    assert not Corpus.objects.filter(pk=german.pk).exists()
    found = answers(client, addresses)
    assert found["annotator:api-release-file"][0] == found["learner:rule-set"][0] == 200
    for model in filter(lambda model: lies_within(model, Corpus), tables()):
        assert all(row in before[model] for row in rows_of(model, english).values())
    assert english.sentences.count() == english.sentence_count
    assert (
        client.post(f"/api/projects/{project.pk}/rule-sets/2/use/", {"corpus": english.pk}).status_code < 300
    )
    assert {job.state for job in run_jobs()} == {"done"}

    start_erasing(delete(project), project.name)
    run_jobs()
    assert not Project.objects.filter(pk=project.pk).exists()
    owned = [each for each in apps.get_models() if each is not Project and lies_within(each, Project)]
    assert [each._meta.label for each in owned if each.objects.exists()] == ["projects.Membership"]
    assert User.objects.filter(username="second").exists()
