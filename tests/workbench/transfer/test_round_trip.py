import json
from io import BytesIO, StringIO

import pytest
from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from django.core.management import CommandError, call_command
from django.db.migrations.loader import MigrationLoader

from annotator.annotations import standing
from annotator.importing.uploads import start_import
from annotator.models import Corpus, Draft, Sentence
from annotator.releases.packages import Package
from learner.models import Report
from projects.invitations import invite
from projects.models import Project
from projects.password_resets import issue_reset
from projects.tokens import create_token
from srl.stored_models import model_behind, model_in_use, sentence_key
from tests.annotator.releases.making import bytes_of, files_in, gold_in, zipped
from tests.workbench.transfer.comparing import contents_of
from workbench.demo.views import WITH_ROLES
from workbench.transfer.manifest import read_manifest
from workbench.transfer.upgrading import upgrade

SAME_PEOPLE = {"trusted": True, "match_accounts": True}


def test_every_row_arrives(worked, exported, bring, annotator, curator):
    job = bring(exported(worked), **SAME_PEOPLE)
    assert job.state == "done", job.error
    copy = job.project
    assert contents_of(copy) == contents_of(worked)
    assert bytes_of(copy.releases.get()) == bytes_of(worked.releases.get())
    roles = dict(copy.memberships.values_list("user__username", "role"))
    assert roles == {"outsider": "admin", "admin": "admin", "curator": "curator", "annotator": "annotator"}
    draft = Draft.objects.get(sentence__corpus__project=copy)
    assert draft.version == standing(draft.sentence, "mlf", annotator).pk
    assert copy.corrections.get().asked == {"corpus": str(copy.corpora.get().pk)}
    frozen = copy.jobs.get(kind="release")
    assert frozen.parameters["corpora"] == [copy.corpora.get().pk]
    assert frozen.result["release"] == copy.releases.get().pk


def test_the_demo_keeps_its_models_and_reports(busy_project, admin, exported, bring, as_user):
    demo = busy_project
    data = exported(demo)
    copy = bring(data, **SAME_PEOPLE).project
    assert contents_of(copy) == contents_of(demo)
    own = set(Sentence.objects.filter(corpus__project=copy).values_list("pk", flat=True))
    model = model_in_use(copy.corpora.get(name=WITH_ROLES))
    samples = model_behind(model.suggestion_set)[0].samples
    assert own > set(model.trained_on) >= set(map(sentence_key, samples.origins))
    assert own > set(Report.objects.filter(rule_set__project=copy).first().trained_on) != set()
    for job in copy.jobs.all():
        assert as_user(admin).get(job.get_absolute_url()).status_code == 200
    strangers = bring(data).project
    assert not strangers.role_models.exclude(content=None).exists()
    assert strangers.corpora.get(name=WITH_ROLES).setups.get(task="roles").suggestion_set.suggestions.exists()


def test_no_secret_and_nothing_of_another_project_leaves(worked, exported, admin, outsider, import_files):
    admin.set_password("correct horse")
    admin.email = "admin@example.org"
    admin.save()
    import_files(outsider.memberships.get().project, {"other.mrg": "(S (NN Elsewhere))"})
    opening = [
        invite(worked, "admin", admin)[0],
        create_token(admin, "script")[0],
        issue_reset(admin, admin)[0],
    ]
    text = b"".join(files_in(exported(worked)).values()).decode()
    for secret in (admin.password, admin.email, "outsider", "Elsewhere", *(each.digest for each in opening)):
        assert secret not in text


def test_an_unfinished_import_stays_behind(worked, exported, bring):
    before = gold_in(worked)
    job = start_import(worked, [ContentFile(b"(S (NN Unready))", "unready.mrg")])
    origin = worked.imports.get(published=False)
    Corpus.objects.create(origin=origin, name="Unready").layers.create(name="unready")
    sentence = worked.corpora.get().sentences.first()
    sentence.annotations.create(task="mlf", origin=origin).revisions.create(
        content=[["Unready", "i-1"]], covers=[]
    )
    data = exported(worked)
    job.delete()
    assert b"unready" not in b"".join(files_in(data).values()).lower()
    assert gold_in(bring(data).project) == before


def test_namesakes_get_neither_work_nor_access(worked, exported, bring, annotator, outsider, as_user):
    User.objects.create_user("Annotator-2")
    copy = bring(exported(worked)).project
    people = User.objects.filter(memberships__project=copy).exclude(pk=outsider.pk)
    assert {each.username for each in people} == {"admin-2", "curator-2", "annotator-3"}
    assert not any(each.has_usable_password() for each in people)
    assert Draft.objects.get(sentence__corpus__project=copy).user.username == "annotator-3"
    assert as_user(annotator).get(copy.get_absolute_url()).status_code == 404
    assert issue_reset(people.first(), outsider)


def test_the_api_both_ways(worked, admin, outsider, as_user, run_jobs):
    client, url = as_user(admin), f"/api/projects/{worked.pk}/file/"
    assert client.get(url).status_code == 404
    for _ in range(2):
        assert client.post(url).status_code == 202
        assert [job.state for job in run_jobs()] == ["done"]
    data = b"".join(client.get(url).streaming_content)

    def post(**fields):
        return as_user(outsider).post(
            "/api/projects/import/", {"file": ContentFile(data, "all.zip"), **fields}, "multipart"
        )

    assert post(match_accounts=True).status_code == 400
    answer = post(name="Copy").json()
    run_jobs()
    assert gold_in(Project.objects.get(name="Copy", pk=answer["project"])) == gold_in(worked)


def test_the_commands_both_ways(transactional_db, worked, tmp_path):
    file, out = tmp_path / "all.zip", StringIO()
    call_command("export_project", "Treebank", output=file)
    call_command("import_project", file, match_accounts=True, stdout=out)
    assert contents_of(Project.objects.get(pk=int(out.getvalue()))) == contents_of(worked)
    with pytest.raises(CommandError, match="Several projects"):
        call_command("export_project", "Treebank", output=file)
    file.write_bytes(zipped(files_in(file.read_bytes()) | {"tables/annotator.Gold.jsonl": b""}))
    with pytest.raises(CommandError, match=r"Gold\.jsonl: the file does not match its checksum"):
        call_command("import_project", file)
    assert Project.objects.count() == 2


def test_upgrading_loses_nothing(worked, exported):
    package = Package(BytesIO(data := exported(worked)), "all.zip")
    upgrade(package, read_manifest(package), file := BytesIO())
    before, after = (
        {
            name: list(map(json.loads, lines.splitlines()))
            for name, lines in files_in(each).items()
            if "tables/" in name
        }
        for each in (data, file.getvalue())
    )
    assert after == before


def test_a_file_from_the_first_migrations_is_opened(project, exported, bring, monkeypatch):
    # It counts as old even while the first migrations are the only ones.
    monkeypatch.setattr("workbench.transfer.importing.present_migrations", dict)
    manifest = json.loads(files_in(exported(project))["project.json"])
    first = {
        app: name for app, name in MigrationLoader(None).graph.root_nodes() if app in manifest["migrations"]
    }
    roleset = {
        "id": 7,
        "project_id": project.pk,
        "lemma": "bark",
        "sense": "bark.01",
        "meaning": "",
        "roles": {},
    }
    files = {
        "project.json": json.dumps(
            manifest | {"migrations": first, "tables": {"annotator.Roleset": 1}}
        ).encode(),
        "tables/annotator.Roleset.jsonl": json.dumps(roleset).encode(),
    }
    job = bring(zipped(files, sealed=True))
    assert job.state == "done", job.error
    assert job.project.rolesets.get().sense == "bark.01"
