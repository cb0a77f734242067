from typing import Any

from annotator.importing.job import run_import
from annotator.importing.layers import import_layer
from annotator.importing.leftovers import discard_abandoned, leaving_nothing
from annotator.models import Import, SuggestionSet
from annotator.suggestions import interpret_layer
from jobs.kinds import job_kind, periodic
from jobs.running import Run


@job_kind("import", "Import", template="annotator/import_result.html")
def import_files(run: Run) -> dict[str, Any]:
    with leaving_nothing(run.job):
        return run_import(run, Import.objects.get(pk=run.parameters["import"]))


@job_kind("layer", "Add a layer", template="annotator/layer_result.html")
def add_layer(run: Run) -> dict[str, Any]:
    with leaving_nothing(run.job):
        return import_layer(run, Import.objects.get(pk=run.parameters["import"]))


@job_kind("interpret", "Suggest MLFs", template="annotator/interpret_result.html")
def interpret(run: Run) -> dict[str, Any]:
    return interpret_layer(run, SuggestionSet.objects.get(pk=run.parameters["suggestion_set"]))


periodic(discard_abandoned)
