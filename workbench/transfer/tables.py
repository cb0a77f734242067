"""Which tables make up a project. Every model is either `CARRIED` or `LEFT_OUT`, and a test holds that.

Foreign keys are found and followed without being told. `columns` lists the keys that are kept otherwise.
"""

from collections import deque
from functools import cache
from graphlib import TopologicalSorter
from typing import Any

from django.apps import apps
from django.db import models
from django.db.models import Model, Q, QuerySet

from annotator.models import Corpus, Release
from jobs.models import State
from projects.models import Project
from workbench.transfer.columns import EMBEDDED_KEYS

EXPORT_JOB = "export-project"
IMPORT_JOB = "import-project"
ERASE_JOB = "erase"

_BY_APP = {
    "projects": "Membership",
    "jobs": "Job",
    "annotator": """
        Scheme Roleset Import Upload Corpus Layer CorpusFile Sentence Parse Setup
        RuleSet SuggestionSet Suggestion Annotation Revision Gold Draft Flag Thread Comment Attempt
        Plan Round Entry Assignment AssignedSentence Queue Ticket Correction Change
        Release StoredFile Piece
    """,
    "learner": "Report Scoring Pin",
    "srl": "RoleModel Doubt",
}
CARRIED = [f"{app}.{name}" for app, names in _BY_APP.items() for name in names.split()]
LEFT_OUT = {
    "projects.Project": "its name is in the manifest",
    "auth.User": "only user names leave",
    "projects.Invitation": "it opens a door",
    "projects.ApiToken": "it opens a door",
    "projects.PasswordReset": "it opens a door",
    "projects.SetupLink": "it opens a door",
    "jobs.Split": "it is an unfinished job's",
    "jobs.Part": "it is an unfinished job's",
    "jobs.Pulse": "it is the server's",
    "annotator.Claim": "it lasts minutes",
    "annotator.PackedColumn": "search makes it again",
    "srl.HiddenSet": "it is an unfinished job's",
    "workbench.ProjectFile": "it is an earlier export",
    "workbench.Arrival": "a project that has one cannot be exported",
}
# What is unfinished stays behind, and with it whatever would be deleted along with it.
FINISHED = {
    "annotator.Import": Q(published=True),
    "annotator.Corpus": Q(erasing=False),
    "annotator.SuggestionSet": ~Q(source=""),
    "annotator.StoredFile": Q(pk__in=Release.objects.values("file")),
    "annotator.Piece": Q(file__in=Release.objects.values("file")),
    "jobs.Job": Q(state=State.DONE) & ~Q(kind__in=[EXPORT_JOB, IMPORT_JOB, ERASE_JOB]),
}


@cache
def tables() -> list[type[Model]]:
    """Each after those that it refers to, except by a key that may be filled in afterwards."""
    needs = {
        label: [
            *(target(field) for field in references(apps.get_model(label)) if not _can_wait(field, label)),
            *EMBEDDED_KEYS.get(label, ()),
        ]
        for label in CARRIED
    }
    return [apps.get_model(label) for label in TopologicalSorter(needs).static_order() if label in needs]


def references(model: type[Model]) -> "list[models.ForeignKey[Any, Any]]":
    return [field for field in model._meta.concrete_fields if isinstance(field, models.ForeignKey)]


def target(field: "models.ForeignKey[Any, Any]") -> str:
    return field.remote_field.model._meta.label


def rows_of(model: type[Model], owner: Project | Corpus) -> QuerySet[Model]:
    """Hidden and unfinished ones too."""
    if not (path := _path(model, type(owner))):
        raise LookupError(f"No foreign key leads from {model._meta.label} to {owner._meta.label}.")
    return model._base_manager.filter(**{path: owner})


def lies_within(model: type[Model], owner: type[Model]) -> bool:
    return bool(_path(model, owner))


def _can_wait(field: "models.ForeignKey[Any, Any]", label: str) -> bool:
    return field.null and (field.remote_field.on_delete is models.SET_NULL or target(field) == label)


@cache
def _path(model: type[Model], owner: type[Model]) -> str:
    """The shortest along keys that cannot be empty, if there is one."""
    paths: deque[tuple[type[Model], tuple[str, ...]]] = deque([(model, ())])
    while paths:
        reached, path = paths.popleft()
        if reached is owner:
            return "__".join(path)
        paths += [
            (each.remote_field.model, (*path, each.name)) for each in references(reached) if not each.null
        ]
    return ""
