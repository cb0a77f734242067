"""Deleting for good. Rows go before those that they refer to, so any attempt can go on where one stopped."""

import time
from collections.abc import Sequence
from typing import Any

from django.contrib.auth.models import User
from django.db import connection, transaction
from django.db.models import Model, QuerySet

from annotator.models import Annotation, Corpus, Import, PackedColumn, Upload
from jobs.models import Job
from jobs.operations import start_job
from jobs.running import Run
from learner.models import Report, Scoring
from projects.models import Membership, Project
from srl.models import RoleModel
from treebank.errors import WorkbenchError
from workbench.deletion.deleting import locked, project_of
from workbench.deletion.subjects import imports_for, working_on
from workbench.transfer.rows import batches_of
from workbench.transfer.tables import ERASE_JOB, lies_within, rows_of, tables


@transaction.atomic
def start_erasing(thing: Corpus | Project, name: str, user: User | None = None) -> Job:
    """Its `name` confirms it. If an earlier job was cancelled or failed, this one does the rest."""
    thing = locked(thing)
    if not thing.deleted_at:
        raise WorkbenchError("Only what has been deleted can be deleted for good.")
    if name.split() != thing.name.split():
        raise WorkbenchError(f"To delete it for good, give its name: “{thing.name}”.")
    thing.erasing = True
    thing.save()
    parameters = {"corpus": thing.pk} if isinstance(thing, Corpus) else {}
    return start_job(project_of(thing), ERASE_JOB, parameters, user, key=_key(thing))


def erasing_job(thing: Corpus | Project) -> Job | None:
    return project_of(thing).jobs.filter(kind=ERASE_JOB, key=_key(thing)).first()


def erase(run: Run) -> dict[str, Any]:
    """The job."""
    if "corpus" not in run.parameters:
        return _erase_project(run, Project.objects.get(pk=run.job.project_id, erasing=True))
    if corpus := Corpus.objects.filter(pk=run.parameters["corpus"], erasing=True).first():
        return _erase_corpus(run, corpus)
    raise WorkbenchError("Another job has deleted this corpus for good.")


def _erase_corpus(run: Run, corpus: Corpus) -> dict[str, Any]:
    # Gold that was uploaded without naming a corpus is known to be this one's only by its annotations.
    origins = Annotation.objects.filter(sentence__corpus=corpus).values_list("origin", flat=True)
    Import.objects.filter(pk__in=list(origins.distinct())).update(target=corpus)
    _forget_jobs(corpus)
    uploads = Upload.objects.filter(origin__in=imports_for(corpus))
    _delete_in_batches(run, [*_contents(corpus), uploads])
    with run.publishing() as result:
        imports = list(imports_for(corpus).values_list("pk", flat=True))
        corpus.delete()
        Import.objects.filter(pk__in=imports).delete()
        result["name"] = corpus.name
    return result


def _erase_project(run: Run, project: Project) -> dict[str, Any]:
    # Its admins can watch until the last step, which takes the members and this very job along.
    contents = [rows for rows in _contents(project) if rows.model is not Membership]
    _delete_in_batches(run, [rows.exclude(pk=run.job.pk) if rows.model is Job else rows for rows in contents])
    with run.publishing() as result:
        project.delete()
    return result


def _contents(thing: Corpus | Project) -> list[QuerySet[Model]]:
    models: list[type[Model]] = [PackedColumn, *reversed(tables())]
    return [rows_of(model, thing) for model in models if lies_within(model, type(thing))]


def _forget_jobs(corpus: Corpus) -> None:
    """Their results quote its sentences. Those that say how rules or a model came about hold only figures."""
    jobs = project_of(corpus).jobs.exclude(kind=ERASE_JOB).only("parameters", "project")
    for holder in (Report, Scoring, RoleModel):
        jobs = jobs.exclude(pk__in=holder._base_manager.values("job"))
    for job in working_on(corpus, jobs):
        job.delete()


def _delete_in_batches(run: Run, contents: Sequence[QuerySet[Any]]) -> None:
    done, total = 0, sum(rows.count() for rows in contents)
    for rows in contents:
        for batch in batches_of(rows):
            run.progress(done, total, str(rows.model._meta.verbose_name_plural).capitalize())
            began = time.monotonic()
            done += batch.only("pk").delete()[1].get(rows.model._meta.label, 0)
            if connection.vendor == "sqlite":
                # Its writers do not queue but poll, so a save gets its turn only if the lock is often free.
                time.sleep(time.monotonic() - began)


def _key(thing: Corpus | Project) -> str:
    return f"{thing._meta.model_name}-{thing.pk}"
