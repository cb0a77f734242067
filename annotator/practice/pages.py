"""The page that leads into practice and shows how it is going."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from annotator.models import Task
from annotator.practice.exercises import next_exercise
from annotator.practice.progress import RECENT, practice_progress
from annotator.practice.reviews import practice_url
from projects.models import Project
from projects.pages import project_page
from projects.permissions import Action, signed_in


@project_page(Action.ANNOTATE)
def practice(request: HttpRequest, project: Project) -> HttpResponse:
    user = signed_in(request)
    waiting = {task: next_exercise(project, task, user) for task in Task}
    context = {
        "tasks": [(task, gold and practice_url(gold.sentence, task)) for task, gold in waiting.items()],
        "progress": practice_progress(project, user),
        "recent": RECENT,
    }
    return render(request, "annotator/practice/progress.html", context)
