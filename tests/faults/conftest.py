"""All the faults strike one server, in turn, so each test also shows that it has got over those before."""

from contextlib import ExitStack
from hashlib import sha512

import pytest

from tests.annotator.samples import clause
from tests.faults import traps
from tests.faults.disks import Disk
from tests.faults.site import Site
from tests.faults.work import Saver
from tests.services import folder_for_services, postgresql_in, redis_in
from tests.serving import Server

SAVERS = 3
RELEARN_AFTER = 80


@pytest.fixture(scope="package")
def running_site(on_services, tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults")
    (folder / "traps").mkdir()
    (folder / "traps" / traps.NOTES).touch()
    with ExitStack() as stack:
        home = stack.enter_context(folder_for_services())
        disk, scratch = (stack.enter_context(Disk(home / name)) for name in ("database", "scratch"))
        environment = {
            "DJANGO_SETTINGS_MODULE": "tests.faults.settings",
            traps.FOLDER: str(folder / "traps"),
            "TMPDIR": str(scratch.folder),
            "RELEARN_AFTER": str(RELEARN_AFTER),
            # A slow machine must not make a job look lost. Tests move the clock instead.
            "WORKBENCH_LOST_AFTER": "3600",
        }
        services = []
        if on_services:
            # Without a vacuum or a checkpoint of its own accord, a full disk always strikes the same write.
            quiet = ("--autovacuum=off", "--checkpoint_timeout=1d")
            postgresql = postgresql_in(home, *quiet, data=disk.folder / "postgresql")
            services = [stack.enter_context(each) for each in (postgresql, redis_in(home))]
            environment |= {"DATABASE_URL": services[0].url, "REDIS_URL": services[1].url}
        else:
            (folder / "data").symlink_to(disk.folder)
        server = Server(folder, environment)
        server.start()
        stack.callback(server.stop)
        site = Site(server, disk, scratch, *services)
        # Words that do not compress, so that a release cannot fit into a database's half-empty page.
        trees = "".join(clause(number, sha512(bytes(number)).hexdigest()) for number in range(200))
        site.corpus = site.finish(site.upload("saves.conllu", trees.encode()))["corpus"]
        site.free_sentences = site.sql("SELECT id FROM annotator_sentence ORDER BY id")
        yield site


@pytest.fixture
def site(running_site):
    running_site.settle()
    seen = len(running_site.server.output)
    yield running_site
    print(running_site.server.output[seen:])  # pytest shows it if the test has failed
    for file in (*running_site.traps.glob("*.trap"), *running_site.traps.glob("*.held")):
        file.unlink()


@pytest.fixture(autouse=True)
def savers(site):
    """Whatever the fault, what was acknowledged before or during it is there, and saving goes on after it."""
    savers = [Saver(site, site.free_sentences.pop()) for _ in range(SAVERS)]
    savers[0].save()
    yield savers
    savers[0].save()
    for saver in savers:
        saver.check()
