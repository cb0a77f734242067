import subprocess
from concurrent.futures import ThreadPoolExecutor

from annotator.models import Gold, Revision
from projects.models import Project
from tests.annotator.releases.conftest import sentences  # noqa: F401
from tests.annotator.releases.making import DOGS, save
from tests.databases import every_table, using
from tests.serving import RUN, Server
from tests.workbench.backups.making import begin_at_first_migrations
from workbench.backups import writing
from workbench.backups.restoring import restore


def test_saves_go_on_and_the_backup_is_of_one_moment(
    sentences,  # noqa: F811
    curator,
    file,
    move_to_empty_database,
    monkeypatch,
):
    """Another connection saves before each table is read, and could not if the backup held a lock."""
    writing.back_up(file)
    place = move_to_empty_database()
    restore(file)
    at_the_start, revisions, dump_table = every_table(), Revision.objects.count(), writing.dump_table
    saved = []

    def save_one():
        with using(place):
            saved.append(save(sentences[0], "mlf", curator, DOGS[: len(saved) % 2 + 1]))

    def dump_after_a_save(model):
        elsewhere.submit(save_one).result()
        return dump_table(model)

    with ThreadPoolExecutor(1) as elsewhere, monkeypatch.context() as patch:
        patch.setattr(writing, "dump_table", dump_after_a_save)
        writing.back_up(file)
    assert Revision.objects.count() == revisions + len(saved) > revisions + 40
    assert Gold.objects.filter(revision=saved[-1]).exists()
    restore(file, replace=True)
    assert every_table() == at_the_start


def test_beside_a_real_server(db, tmp_path, new_set_up, file, on_services):
    server = Server(tmp_path, new_set_up())
    server.data.mkdir()
    place = server.environment.get("DATABASE_URL") or server.data / "workbench.sqlite3"
    with using(place):
        begin_at_first_migrations()
    server.start()
    try:
        assert ("Backed up before migrating" in server.output) != on_services
        server.manage("backup", "-o", file)
        # A server is noticed from another machine too, which has another data folder.
        elsewhere = {"WORKBENCH_DATA": str(tmp_path / "elsewhere")} if on_services else {}
        command = [RUN, "restore", "--replace", file]
        refusal = subprocess.run(command, env=server.environment | elsewhere, capture_output=True, text=True)
    finally:
        server.stop()
    assert refusal.returncode == 1
    assert ("is in use" if on_services else "already being served") in refusal.stderr
    server.manage("restore", "--replace", file)
    with using(place):
        assert Project.objects.get().name == "From long ago"
