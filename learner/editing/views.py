"""The editor and the page of a rule. Both get their matches and scores from the API."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from annotator.models import Setup, Task
from learner.editing.api import base_or_404, rule_or_404
from learner.editing.drafts import Base
from projects.models import Project
from projects.pages import project_page
from projects.permissions import Action


@project_page(Action.MANAGE)
def editor(request: HttpRequest, project: Project, number: int | None = None) -> HttpResponse:
    base = Base(project, None) if number is None else base_or_404(project, number)
    opening = {
        "api": reverse("learner:api-draft-check", args=[project.pk]).removesuffix("check/"),
        "user": request.user.pk,
        "base": number,
        "text": base.opening_text(),
    }
    context = {"rule_set": base.stored, "opening": opening, **_corpora(request, base)}
    return render(request, "learner/editor.html", context)


@project_page(Action.VIEW)
def rule(request: HttpRequest, project: Project, number: int, index: int) -> HttpResponse:
    base = base_or_404(project, number)
    context = {
        "rule_set": base.stored,
        "rule": rule_or_404(base, index),
        "index": index,
        "text": base.source.code("rule", index),
        **_corpora(request, base),
    }
    return render(request, "learner/rule.html", context)


def _corpora(request: HttpRequest, base: Base) -> dict[str, Any]:
    """The corpora to choose from. First comes the one asked for, else one that has used these rules."""
    setups = Setup.objects.filter(corpus__project=base.project, task=Task.MLF)
    using = set(setups.filter(layer__suggestion_sets__rule_set=base.stored).values_list("corpus", flat=True))
    asked = request.GET.get("corpus")
    corpora = sorted(
        base.project.corpora.all(), key=lambda each: (str(each.pk) != asked, each.pk not in using)
    )
    return {"corpora": corpora}
