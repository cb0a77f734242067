"""Writing a project, as it is at one moment, to a file."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from tempfile import TemporaryFile
from typing import IO, Any

from django.contrib.auth.models import User
from django.db import models
from django.db.models import Model, Q
from django.utils import timezone

from annotator.releases.packages import json_lines, packing
from annotator.releases.stored_files import keep, let_go, store_file
from annotator.snapshots import snapshot
from jobs.models import Job
from jobs.operations import start_job
from jobs.running import Run
from projects.models import Project
from treebank.errors import WorkbenchError
from workbench.models import Arrival, ProjectFile
from workbench.transfer import rows
from workbench.transfer.manifest import FORMAT, MANIFEST, VERSION, Manifest, Person, present_migrations
from workbench.transfer.tables import EXPORT_JOB, FINISHED, references, rows_of, tables, target

Progress = Callable[[int, int, str], None]
_USER = User._meta.label


def start_export(project: Project, user: User | None = None) -> Job:
    return start_job(project, EXPORT_JOB, {}, user, key="whole")


def export_project(run: Run) -> dict[str, Any]:
    """The job. Its file takes the place of the project's earlier one."""
    project = run.job.project
    with TemporaryFile() as file:
        manifest = write_project(project, file, run.progress)
        stored = store_file(project, file)
    with run.publishing() as result:
        if earlier := latest_export(project):
            let_go(earlier.file_id)
        ProjectFile.objects.update_or_create(project=project, defaults={"file": keep(stored)})
        result |= {"rows": sum(manifest.tables.values()), "size": stored.size, "sha256": stored.sha256}
    return result


def latest_export(project: Project) -> ProjectFile | None:
    return ProjectFile.objects.select_related("file").filter(project=project).first()


def write_project(project: Project, file: IO[bytes], progress: Progress = lambda *_: None) -> Manifest:
    moment = timezone.now().replace(microsecond=0)
    with snapshot(), packing(file, moment) as packer:
        if Arrival.objects.filter(project=project).exists():
            raise WorkbenchError("This project is still being imported.")
        walk = _Walk(project, progress)
        for model in tables():
            packer.add(rows.path_of(model), json_lines(walk.leaving(model)))
        people = User.objects.filter(pk__in=walk.written[_USER]).order_by("pk").values_list("pk", "username")
        counts = {model._meta.label: len(walk.written[model._meta.label]) for model in tables()}
        manifest = Manifest(
            FORMAT,
            VERSION,
            project.pk,
            project.name,
            moment,
            present_migrations(),
            [Person(*each) for each in people],
            counts,
        )
        packer.add_json(MANIFEST, manifest)
    return manifest


class _Walk:
    def __init__(self, project: Project, progress: Progress) -> None:
        self.wanted = {
            each: rows_of(each, project).filter(FINISHED.get(each._meta.label, Q())) for each in tables()
        }
        self.progress = progress
        self.total = sum(each.count() for each in self.wanted.values())
        self.done = 0
        self.written: dict[str, set[int]] = defaultdict(set)
        self.finished = {Project._meta.label: {project.pk}}

    def leaving(self, model: type[Model]) -> Iterator[rows.Row]:
        label, step = model._meta.label, str(model._meta.verbose_name_plural).capitalize()
        keys = [(field, field.attname, target(field)) for field in references(model)]
        for row in rows.dump(self.wanted[model]):
            if not self.done % 500:
                self.progress(self.done, self.total, step)
            self.done += 1
            if all(self._follow(row, *key) for key in keys):
                self.written[label].add(row["id"])
                self.written[_USER].update(row[name] for _, name, to in keys if to == _USER and row[name])
                yield row
        self.finished[label] = self.written[label]

    def _follow(self, row: rows.Row, field: "models.ForeignKey[Any, Any]", name: str, to: str) -> bool:
        """Whether the row leaves. It fares as if the rows that stay behind were deleted."""
        if row[name] is None or to not in self.finished or row[name] in self.finished[to]:
            return True
        row[name] = None
        return field.null and field.remote_field.on_delete is not models.CASCADE
