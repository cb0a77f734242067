import json
import subprocess
import zipfile
from contextlib import contextmanager
from io import BytesIO
from urllib.error import HTTPError

import pytest

from jobs.outages import Outage
from tests.annotator.samples import clauses
from tests.faults.work import Import
from tests.serving import RUN, wait_until

STORING = 'INSERT INTO "annotator_piece"'
READING_GOLD = '"annotator_revision"."content"'


@contextmanager
def full_database_disk(site):
    """Room that the database has already taken, and would use again, is given back first."""
    if site.postgresql:
        site.sql("VACUUM FULL annotator_sentence, annotator_parse, annotator_piece")
    else:
        wait_until(lambda: site.sql("PRAGMA wal_checkpoint(TRUNCATE)") == [0], "an empty log")
    with site.database_disk.full():
        yield


def run_into(full_disk, site, trap, job):
    """Lets the job go on once the disk is full. It may have to wait for room to say that it failed."""
    trap.wait()
    with full_disk:
        trap.release()
        wait_until(lambda: f"job {job['id']} failed" in site.server.output, "the job to fail")
    assert site.outcome(job)["error"] == Outage.FULL_DISK


def check_refused(request, *arguments):
    with pytest.raises(HTTPError) as refusal:
        request(*arguments)
    assert (refusal.value.code, json.load(refusal.value)) == (507, {"detail": Outage.FULL_DISK})


def is_whole(archive):
    return zipfile.ZipFile(BytesIO(archive)).testzip() is None


def test_an_import(site):
    upload = Import(site)
    run_into(full_database_disk(site), site, upload.trap, upload.job)
    upload.check_hidden()

    site.retry(upload.job)
    upload.check_arrived_once()


@pytest.fixture(params=["temporary files", "database"])
def fault(request, site):
    """A trap in an export, and the disk that it writes to next."""
    if request.param == "database":
        return site.trap(STORING), full_database_disk(site)
    return site.trap(READING_GOLD), site.scratch.full()


def test_a_release(site, fault):
    trap, full_disk = fault
    before = site.call("releases/")["count"]
    job = site.start_release()
    run_into(full_disk, site, trap, job)
    assert site.call("releases/")["count"] == before

    assert is_whole(site.download(f"releases/{site.retry(job)['release']}/file/"))
    assert site.call("releases/")["count"] == before + 1


def test_the_export_of_a_project_leaves_the_earlier_one(site):
    site.finish(site.send("POST", "file/"))
    earlier = site.download("file/")
    trap = site.trap(STORING)
    job = site.send("POST", "file/")
    run_into(full_database_disk(site), site, trap, job)
    assert site.download("file/") == earlier

    site.retry(job)
    assert site.download("file/") != earlier
    assert is_whole(site.download("file/"))


@pytest.mark.parametrize("disk", ["temporary files", "database"])
def test_an_upload(site, disk):
    kept = "SELECT count(*) FROM annotator_import"
    before = site.sql(kept)
    with site.scratch.full(room=100_000) if disk == "temporary files" else full_database_disk(site):
        # Large enough to be spooled to a file.
        check_refused(site.upload, "large.conllu", clauses(40_000).encode())
    assert site.sql(kept) == before


def test_a_download(site):
    path = f"export/?to=conllup&status=all&corpus={site.corpus}"
    whole = site.download(path)
    with site.scratch.full(room=4096):
        check_refused(site.download, path)
    assert site.download(path) == whole


@pytest.mark.embedded
def test_a_save(site, savers):
    with full_database_disk(site):
        check_refused(lambda: [savers[0].save() for _ in range(100)])


@pytest.mark.parametrize("command", ["convert", "export_project", "backup"])
def test_a_command_leaves_the_file_that_it_would_replace(site, tmp_path, command):
    (trees := tmp_path / "dogs.conllu").write_text(clauses(500))
    arguments = {"convert": [trees, "--to=conllu"], "export_project": ["Uploads"], "backup": []}[command]
    folder = site.scratch.folder / command
    folder.mkdir()
    (output := folder / "result").write_text("earlier")
    environment = site.server.environment | {"TMPDIR": str(tmp_path)}
    with site.scratch.full(room=8192):
        ended = subprocess.run(
            [RUN, command, *arguments, "-o", output], env=environment, capture_output=True, text=True
        )
    assert ended.returncode == 1
    assert ended.stderr.endswith(f"CommandError: {output}: No space left on device\n")
    assert {file.name: file.read_text() for file in folder.iterdir()} == {"result": "earlier"}
