from importlib.resources import files

from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from annotator.importing.uploads import start_import
from projects.models import Project
from projects.operations import create_project
from projects.permissions import signed_in
from srl.rolesets import add_rolesets

NAME = "Demo (model-labelled)"
WITH_MLFS = "German manual"
WITH_ROLES = "English bicycle shop"
CORPUS = files("workbench.demo") / "corpus"
CORPORA = {WITH_MLFS: ("german.export", "german.mlf"), WITH_ROLES: ("english.conllu",)}
FRAMES = "english-frames.json"


@transaction.atomic
def open_demo(user: User) -> Project:
    """The user's demo project, made if need be. It has gold enough for beat to learn rules and roles."""
    if project := Project.objects.filter(name=NAME, deleted_at=None, memberships__user=user).first():
        return project
    project = create_project(NAME, user)
    for name, members in CORPORA.items():
        start_import(project, [_file(each) for each in members], user, name=name)
    add_rolesets(project, [_file(FRAMES)])
    return project


def _file(name: str) -> "ContentFile[bytes]":
    return ContentFile((CORPUS / name).read_bytes(), name)


@require_POST
def demo(request: HttpRequest) -> HttpResponse:
    return redirect(open_demo(signed_in(request)))
