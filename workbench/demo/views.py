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

NAME = "Demo (model-labelled)"
CORPUS = files("workbench.demo") / "corpus"
CORPORA = {"German manual": ("german.export", "german.mlf"), "English bicycle shop": ("english.conllu",)}


@transaction.atomic
def open_demo(user: User) -> Project:
    """The user's demo project, made if need be. It has gold enough for beat to learn rules and roles."""
    if project := Project.objects.filter(name=NAME, memberships__user=user).first():
        return project
    project = create_project(NAME, user)
    for name, members in CORPORA.items():
        start_import(
            project, [ContentFile((CORPUS / each).read_bytes(), each) for each in members], user, name=name
        )
    return project


@require_POST
def demo(request: HttpRequest) -> HttpResponse:
    return redirect(open_demo(signed_in(request)))
