import json
from io import BytesIO

import pytest
from django.apps import apps

from jobs.operations import cancel_job, retry_job
from projects.models import Project
from tests.annotator.releases.making import bytes_of, files_in, gold_in, zipped
from treebank.errors import WorkbenchError
from workbench.transfer import arrivals
from workbench.transfer.importing import start_project_import
from workbench.transfer.loading import Loading


def row_counts():
    return {model._meta.label: model._base_manager.count() for model in apps.get_models()}


def with_changed_row(data, table, **changes):
    files = files_in(data)
    first, *rest = files[f"tables/{table}.jsonl"].splitlines(keepends=True)
    files[f"tables/{table}.jsonl"] = b"".join(
        [json.dumps(json.loads(first) | changes).encode(), b"\n", *rest]
    )
    return zipped(files, sealed=True)


def discard_all(monkeypatch):
    monkeypatch.setattr(arrivals, "KEPT_AFTER_FAILING", -arrivals.KEPT_AFTER_FAILING)
    for _ in range(10):
        arrivals.discard_failed()


@pytest.mark.parametrize(
    ("table", "changes", "message"),
    [
        (
            "annotator.Gold",
            {"revision_id": 10**9},
            "Gold.jsonl:1: revision_id is 1000000000, but the file has no",
        ),
        ("annotator.Gold", {"origin": "divine"}, "Invalid enum value 'divine'"),
        ("annotator.Sentence", {"number": 2}, "Sentence.jsonl: the rows break a rule of the database"),
        ("annotator.Sentence", {"number": -1}, "Expected `int` >= 0"),
        ("annotator.Sentence", {"forms": ["One"]}, "does not fit a sentence of 1 tokens"),
        ("annotator.Revision", {"content": [["evt", "e-9"]]}, "does not fit a sentence of 2 tokens"),
        ("annotator.Revision", {"content": {}}, "Expected `array`"),
        ("annotator.Change", {"content": [["evt", "e-9"]]}, "does not fit a sentence of 2 tokens"),
        ("annotator.Corpus", {"sentence_count": 10**9}, "lacks some of its 1,000,000,000 sentences"),
        ("annotator.Scheme", {"fact_types": [{}]}, "missing required field `name`"),
        ("annotator.Upload", {"size": 3}, "does not have the size that is stated"),
        ("annotator.Comment", {"text": "\0"}, "NUL"),
        ("jobs.Job", {"state": "queued"}, "only a job that is done"),
        ("projects.Membership", {"role": "owner"}, "Membership.jsonl:1"),
    ],
)
def test_a_bad_row_leaves_nothing(table, changes, message, worked, exported, bring, monkeypatch):
    before = row_counts()
    job = bring(with_changed_row(exported(worked), table, **changes))
    assert message in job.error
    assert {label for label, count in row_counts().items() if count != before[label]} == {
        *("projects.Project", "projects.Membership", "jobs.Job"),
        *("workbench.Arrival", "annotator.StoredFile", "annotator.Piece"),
    }
    discard_all(monkeypatch)
    assert row_counts() == before


def test_a_row_cannot_refer_to_this_installation(worked, exported, bring, outsider):
    data, other = exported(worked), outsider.memberships.get().project_id
    assert (
        "no such auth.User" in bring(with_changed_row(data, "annotator.Comment", user_id=outsider.pk)).error
    )
    assert (
        "no such projects.Project"
        in bring(with_changed_row(data, "annotator.RuleSet", project_id=other)).error
    )


def test_other_files_are_refused_at_once(worked, exported, bring):
    files = files_in(exported(worked))
    later = json.loads(files["project.json"]) | {"migrations": {"annotator": "9999_later"}}
    for data, message in (
        (b"text", "cannot be unpacked"),
        (zipped({}), "between 1 and"),
        (zipped({"a.txt": b""}), "not an exported project"),
        (bytes_of(worked.releases.get()), "this is a release"),
        (zipped(files | {"project.json": json.dumps(later)}), "a later version of the workbench"),
    ):
        with pytest.raises(WorkbenchError, match=message):
            bring(data)
    assert Project.objects.count() == 2


def test_only_its_job_is_seen_until_it_is_whole(worked, exported, outsider, admin, as_user, run_jobs):
    job = start_project_import(BytesIO(exported(worked)), "all.zip", outsider)
    client, home = as_user(outsider), job.project.get_absolute_url()
    assert client.get(f"{home}releases/").url == job.get_absolute_url()
    assert as_user(admin).get(home).status_code == 404
    assert client.get(f"/api{home}releases/").status_code == 404
    assert client.get(f"/api{job.get_absolute_url()}").status_code == 200
    assert client.get(f"/projects/{'9' * 30}/").status_code == 404
    run_jobs()
    assert client.get(f"/api{home}releases/").json()["count"] == 1


def test_a_cancelled_import_starts_again_from_nothing(worked, exported, bring, run_jobs, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(
            Loading,
            "fill_in",
            lambda loading: cancel_job(apps.get_model("jobs.Job").objects.get(state="running")),
        )
        job = bring(exported(worked))
    assert job.state == "cancelled"
    assert not job.project.corpora.exists()
    retry_job(job)
    [job] = run_jobs()
    assert gold_in(job.project) == gold_in(worked)
    assert {each["is"] for each in job.result["people"]} == {"admin-2", "curator-2", "annotator-2"}
