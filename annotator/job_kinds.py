from typing import Any

from annotator.importing.job import run_import
from annotator.importing.layers import import_layer
from annotator.importing.leftovers import discard_abandoned, leaving_nothing
from annotator.models import Import, SuggestionSet
from annotator.queues.claims import forget_skips
from annotator.queues.ranking import rank_queue, rank_where_due
from annotator.releases.freezing import freeze
from annotator.releases.restoring import import_release
from annotator.releases.stored_files import discard_unwanted
from annotator.rounds import plan_of
from annotator.suggestions import interpret_layer
from jobs.kinds import job_kind, periodic
from jobs.running import Run


@job_kind("import", "Import", template="annotator/import_result.html")
def import_files(run: Run) -> dict[str, Any]:
    with leaving_nothing(run.job):
        origin = Import.objects.get(pk=run.parameters["import"])
        return import_release(run, origin) or run_import(run, origin)


@job_kind("layer", "Add a layer", template="annotator/layer_result.html")
def add_layer(run: Run) -> dict[str, Any]:
    with leaving_nothing(run.job):
        return import_layer(run, Import.objects.get(pk=run.parameters["import"]))


@job_kind("interpret", "Suggest MLFs", template="annotator/interpret_result.html")
def interpret(run: Run) -> dict[str, Any]:
    return interpret_layer(run, SuggestionSet.objects.get(pk=run.parameters["suggestion_set"]))


@job_kind("rank", "Order a queue")
def rank(run: Run) -> None:
    corpus, task = run.job.project.corpora.get(pk=run.parameters["corpus"]), run.parameters["task"]
    rank_queue(corpus, task, plan_of(corpus, task).order)


job_kind("release", "Freeze a release", template="annotator/releases/result.html")(freeze)

periodic(discard_unwanted)
periodic(discard_abandoned)
periodic(forget_skips)
periodic(rank_where_due)
