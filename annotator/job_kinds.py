from typing import Any

from annotator.importing.job import run_import
from annotator.importing.leftovers import discard_abandoned
from annotator.models import Import, SuggestionSet
from annotator.suggestions import interpret_layer
from jobs.kinds import job_kind, periodic
from jobs.running import Run


@job_kind("import", "Import", template="annotator/import_result.html")
def import_files(run: Run) -> dict[str, Any]:
    return run_import(run, Import.objects.get(pk=run.parameters["import"]))


@job_kind("interpret", "Suggest MLFs", template="annotator/interpret_result.html")
def interpret(run: Run) -> dict[str, Any]:
    return interpret_layer(run, SuggestionSet.objects.get(pk=run.parameters["suggestion_set"]))


periodic(discard_abandoned)
