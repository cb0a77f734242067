"""The review page. It carries its first sentence, and fetches the later ones from the API."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from annotator.practice.reviews import exercise_or_404, practice_review
from annotator.review.authors import author_key
from annotator.review.serializers import review_data
from annotator.review.state import Review, review_of, sentence_or_404
from annotator.scheme.active import active_scheme
from annotator.scheme.serializers import SchemeSerializer
from projects.models import Project
from projects.pages import project_page
from projects.permissions import Action, allowed_actions, require, signed_in


@project_page(Action.VIEW)
def review(request: HttpRequest, project: Project, sentence_id: int, task: str) -> HttpResponse:
    if "practice" in request.GET:
        return _exercise(request, project, sentence_id, task)
    shown = review_of(sentence_or_404(project, sentence_id), task, signed_in(request))
    return render_editor(request, project, shown, "annotator/review.html")


def _exercise(request: HttpRequest, project: Project, sentence_id: int, task: str) -> HttpResponse:
    user = signed_in(request)
    require(allowed_actions(user, project), Action.ANNOTATE)
    gold = exercise_or_404(project, sentence_id, task, user)
    return render_editor(
        request, project, practice_review(gold), "annotator/review_practice.html", practice=True
    )


def render_editor(
    request: HttpRequest, project: Project, review: Review, template: str, **more: Any
) -> HttpResponse:
    """The review page or one that extends it, whose script is also given `more`."""
    user = signed_in(request)
    allowed = allowed_actions(user, project)
    opening = {
        "author": author_key(user),
        "api": reverse("annotator:api-scheme", args=[project.pk]).removesuffix("scheme/"),
        "person": {
            "name": user.get_username(),
            "annotates": Action.ANNOTATE in allowed,
            "curates": Action.CURATE in allowed,
        },
        "scheme": SchemeSerializer(active_scheme()).data,
        "review": review_data(review),
    }
    context = {
        "corpus": review.sentence.corpus,
        "task": review.task,
        "fact_types": active_scheme().inventory.values(),
        "opening": opening | more,
    }
    return render(request, template, context)
