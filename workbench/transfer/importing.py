"""Making a new project of a file: all of it or none, and hidden until it is whole."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryFile
from typing import IO, Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count, Max, Model

from annotator.models import Corpus, Task
from annotator.releases.packages import Package
from annotator.releases.stored_files import keep, let_go, opened, store_file
from jobs.models import Job
from jobs.operations import start_job
from jobs.running import Run
from projects.models import Membership, Project, Role
from projects.operations import add_member
from treebank.errors import WorkbenchError
from workbench.models import Arrival
from workbench.transfer import rows
from workbench.transfer.arrivals import clearing
from workbench.transfer.loading import Loading
from workbench.transfer.manifest import MANIFEST, Manifest, present_migrations, read_manifest
from workbench.transfer.people import admit
from workbench.transfer.tables import IMPORT_JOB, tables
from workbench.transfer.upgrading import upgrade


def start_project_import(
    file: IO[bytes],
    file_name: str,
    admin: User | None,
    *,
    name: str = "",
    trusted: bool = False,
    match_accounts: bool = False,
) -> Job:
    """`trusted` is for those who run the server. They may give people's work to accounts of that name."""
    if match_accounts and not trusted:
        raise WorkbenchError("Only the server's first admin can give the work to existing accounts.")
    manifest = read_manifest(Package(file, file_name))
    project = Project.objects.create(name=name or manifest.name)
    try:
        stored = store_file(project, file)
        with transaction.atomic():
            if admin:
                add_member(project, admin, Role.ADMIN)
            job = start_job(project, IMPORT_JOB, {}, admin)
            choices = {"trusted": trusted, "match_accounts": match_accounts}
            Arrival.objects.create(
                project=project, file=keep(stored), file_name=file_name, job=job, **choices
            )
    except BaseException:
        project.delete()
        raise
    return job


def import_project(run: Run) -> dict[str, Any]:
    arrival = Arrival.objects.get(job=run.job)
    _clear(run, arrival)
    with ExitStack() as files:
        run.progress(0, 0, "Verifying the checksums")
        package = Package(files.enter_context(opened(arrival.file)), arrival.file_name)
        package.verify()
        manifest = read_manifest(package)
        if manifest.migrations != present_migrations():
            run.progress(0, 0, "Migrating from an earlier version")
            upgrade(package, manifest, file := files.enter_context(TemporaryFile()))
            manifest = read_manifest(package := Package(file, arrival.file_name))
        try:
            return _Importing(run, arrival, package, manifest).load()
        except WorkbenchError:
            _clear(run, arrival)
            raise


def _clear(run: Run, arrival: Arrival) -> None:
    for step in clearing(arrival):
        with _while_owned(run):
            step()


@contextmanager
def _while_owned(run: Run, done: int = 0, total: int = 0, step: str = "") -> Iterator[None]:
    """A transaction that raises `Stopped` if the job was cancelled or has gone to another attempt."""
    with transaction.atomic():
        run.beat()
        run.progress(done, total, step)
        yield


class _Importing:
    def __init__(self, run: Run, arrival: Arrival, package: Package, manifest: Manifest) -> None:
        if odd := manifest.tables.keys() ^ {model._meta.label for model in tables()}:
            raise package.fault(f"the tables are not those of its migrations: {min(odd)}", MANIFEST)
        self.run = run
        self.arrival = arrival
        self.package = package
        self.manifest = manifest
        self.done = 0
        with _while_owned(run):
            self.accounts = admit(arrival, manifest.people)
        keys = {
            Project._meta.label: {manifest.id: arrival.project_id},
            User._meta.label: {person.id: user.pk for person, user in self.accounts.items()},
        }
        self.loading = Loading(package, keys, arrival.trusted, self._batching)

    def load(self) -> dict[str, Any]:
        for model in tables():
            if model is not Membership:
                self._check_count(model, self.loading.load(model, _hide if model is Corpus else bool))
        self.loading.fill_in()
        project = self.arrival.project
        for corpus in Corpus.objects.filter(origin__project=project):
            self._check_whole(corpus)
        with self.run.publishing() as result:
            present = set(project.memberships.values_list("user", flat=True))
            self._check_count(
                Membership, self.loading.load(Membership, lambda row: row["user_id"] not in present)
            )
            Corpus.objects.filter(origin__project=project, deleted_at=None).update(project=project)
            result |= {
                "name": project.name,
                "rows": sum(self.manifest.tables.values()),
                "people": self._people(),
            }
            let_go(self.arrival.file_id)
            self.arrival.delete()
        return result

    @contextmanager
    def _batching(self, model: type[Model], count: int) -> Iterator[None]:
        step = str(model._meta.verbose_name_plural).capitalize()
        with _while_owned(self.run, self.done, sum(self.manifest.tables.values()), step):
            yield
        self.done += count

    def _check_count(self, model: type[Model], count: int) -> None:
        if count != (stated := self.manifest.tables[model._meta.label]):
            raise self.package.fault(
                f"it has {count:,} rows, but {MANIFEST} says {stated:,}", rows.path_of(model)
            )

    def _check_whole(self, corpus: Corpus) -> None:
        """Much code counts up to `sentence_count`, and expects a layer for each task."""
        found = corpus.sentences.aggregate(count=Count("pk"), last=Max("number"))
        layers = corpus.setups.filter(layer__corpus=corpus).count()
        if not found["count"] == found["last"] == corpus.sentence_count or layers != len(Task):
            cause = f"the corpus {corpus} lacks some of its {corpus.sentence_count:,} sentences, or a layer"
            raise self.package.fault(cause, rows.path_of(Corpus))

    def _people(self) -> list[dict[str, Any]]:
        return [
            {"was": person.username, "is": user.username, "new": user.pk in self.arrival.accounts}
            for person, user in self.accounts.items()
        ]


def _hide(corpus: rows.Row) -> bool:
    """As in any import, which keeps beat from starting jobs on half a corpus."""
    corpus["project_id"] = None
    return True
