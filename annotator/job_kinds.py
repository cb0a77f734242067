from typing import Any

from django.db.models import Sum

from annotator.importing.job import run_import
from annotator.importing.layers import import_layer
from annotator.importing.leftovers import discard_abandoned, expire_uploads, import_of, leaving_nothing
from annotator.models import SuggestionSet, Upload
from annotator.queues.claims import forget_skips
from annotator.queues.ranking import rank_queue, rank_where_due
from annotator.releases.freezing import freeze
from annotator.releases.restoring import import_release
from annotator.releases.stored_files import discard_unwanted
from annotator.rounds import plan_of
from annotator.spans import is_small
from annotator.suggestions import interpret_layer
from jobs.kinds import job_kind, periodic
from jobs.models import Job
from jobs.running import Run

# Files of so many bytes in all hold some thousands of sentences.
SMALL_UPLOAD = 5_000_000


def _has_small_files(job: Job) -> bool:
    """Parsing is slow whatever the size."""
    uploads = Upload.objects.filter(origin=job.parameters["import"], origin__pipeline="")
    return bool(0 < uploads.aggregate(size=Sum("size", default=0))["size"] <= SMALL_UPLOAD)


def _has_small_layer(job: Job) -> bool:
    return is_small(layers__suggestion_sets=job.parameters["suggestion_set"])


@job_kind("import", "Import", template="annotator/import_result.html", is_short=_has_small_files)
def import_files(run: Run) -> dict[str, Any]:
    with leaving_nothing(run.job):
        origin = import_of(run.job)
        return import_release(run, origin) or run_import(run, origin)


@job_kind("layer", "Add a layer", template="annotator/layer_result.html", is_short=_has_small_files)
def add_layer(run: Run) -> dict[str, Any]:
    with leaving_nothing(run.job):
        return import_layer(run, import_of(run.job))


@job_kind("interpret", "Suggest MLFs", template="annotator/interpret_result.html", is_short=_has_small_layer)
def interpret(run: Run) -> dict[str, Any]:
    return interpret_layer(run, SuggestionSet.objects.get(pk=run.parameters["suggestion_set"]))


@job_kind("rank", "Order a queue", is_short=True)
def rank(run: Run) -> None:
    corpus, task = run.job.project.corpora.get(pk=run.parameters["corpus"]), run.parameters["task"]
    rank_queue(corpus, task, plan_of(corpus, task).order)


job_kind("release", "Freeze a release", template="annotator/releases/result.html", is_short=True)(freeze)

periodic(discard_unwanted)
periodic(discard_abandoned)
periodic(expire_uploads)
periodic(forget_skips)
periodic(rank_where_due)
