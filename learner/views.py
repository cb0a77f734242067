from collections import Counter

from django.conf import settings
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from annotator.layers import layers_of
from annotator.models import Layer, RuleSet, Setup, Task
from annotator.rule_sets import layers_in, rule_set_in_use, text_of
from learner import promotion
from learner.diffs import rule_changes
from learner.engine import DEFAULT_LEARNER, LEARNERS
from learner.models import Report
from learner.statements import statements
from projects.models import Project
from projects.pages import page_of, project_page
from projects.permissions import Action

RULE_SETS_A_PAGE = 25
STATEMENTS_A_PAGE = 50


@project_page(Action.VIEW)
def rules(request: HttpRequest, project: Project) -> HttpResponse:
    if (layer := _chosen_layer(request, project)) is None:
        return render(request, "learner/rules.html")
    scorings = Prefetch("scorings", layer.scorings.all(), to_attr="on_layer")
    rule_sets = project.rule_sets.defer("text").prefetch_related(scorings)
    context = {
        "page": page_of(request, rule_sets, RULE_SETS_A_PAGE),
        "layers": layers_in(project),
        "layer": layer,
        "in_use": rule_set_in_use(layer),
        "previous": promotion.previous_rule_set(layer),
        "pinned": promotion.is_pinned(layer),
        "curve": promotion.quality_curve(layer),
        "corpora": project.corpora.all(),
        "learners": sorted(LEARNERS, key=lambda name: name != DEFAULT_LEARNER),
        "relearn_after": settings.RELEARN_AFTER,
    }
    return render(request, "learner/rules.html", context)


@project_page(Action.VIEW)
def rule_set(request: HttpRequest, project: Project, number: int) -> HttpResponse:
    shown = get_object_or_404(project.rule_sets, number=number)
    sought = request.GET.get("q", "").strip()
    found = [each for each in statements(text_of(shown)) if sought.lower() in each.text.lower()]
    # A file declares its classes and patterns first, but a reader has come for the rules.
    found.sort(key=lambda each: each.kind not in ("rule", "revise"))
    context = {
        "rule_set": shown,
        "sought": sought,
        "page": page_of(request, found, STATEMENTS_A_PAGE),
        "report_job": Report.objects.filter(rule_set=shown).values_list("job", flat=True).first(),
        "scorings": shown.scorings.filter(layer__corpus__project=project)
        .select_related("layer__corpus")
        .order_by("layer"),
        "others": project.rule_sets.exclude(pk=shown.pk).only("number", "name", "project"),
        "layers": layers_in(project),
        "layer": _chosen_layer(request, project, shown),
    }
    return render(request, "learner/rule_set.html", context)


@project_page(Action.VIEW)
def diff(request: HttpRequest, project: Project, number: int) -> HttpResponse:
    new = get_object_or_404(project.rule_sets, number=number)
    old = get_object_or_404(project.rule_sets, number=_number(request, "against"))
    changes = rule_changes(text_of(old), text_of(new))
    context = {
        "old": old,
        "new": new,
        "counts": dict(Counter(change.kind for change in changes)),
        "page": page_of(request, changes, STATEMENTS_A_PAGE),
        "layers": layers_in(project),
        "layer": _chosen_layer(request, project, new),
    }
    return render(request, "learner/diff.html", context)


@project_page(Action.VIEW)
def layers(request: HttpRequest, project: Project, corpus_id: int) -> HttpResponse:
    corpus = get_object_or_404(project.corpora, pk=corpus_id)
    context = {
        "corpus": corpus,
        "layers": layers_of(corpus),
        "scores": promotion.scores_by_layer(corpus),
    }
    return render(request, "learner/layers.html", context)


def _chosen_layer(request: HttpRequest, project: Project, rule_set: RuleSet | None = None) -> Layer | None:
    """The one that the address names, else one that the rule set was made for, else the first in use."""
    layers = layers_in(project)
    in_use = Setup.objects.filter(corpus__project=project, task=Task.MLF).values("layer")
    return (
        layers.filter(pk=_number(request, "layer")).first()
        or (rule_set and layers.filter(reports__rule_set=rule_set).first())
        or layers.filter(pk__in=in_use).first()
    )


def _number(request: HttpRequest, name: str) -> int:
    text = request.GET.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 10 else 0
