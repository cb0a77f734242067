"""The page on which admins edit the scheme, and the guide that shows it to annotators."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from annotator.guide import examples, type_examples
from annotator.scheme.active import active_scheme
from annotator.scheme.guidelines import MOST_CHARACTERS, as_html
from annotator.scheme.serializers import HOSTS
from annotator.scheme.usage import uncovered_gold
from annotator.schemes import guidelines_of
from mlf.inventory import Layout
from projects.models import Project
from projects.pages import project_page
from projects.permissions import Action

LAYOUTS = {
    Layout.PLAIN.value: "Exactly these",
    Layout.LIST.value: "Exactly these, in brackets",
    Layout.OPEN_LIST.value: "Any number, in brackets",
}


@project_page(Action.VIEW)
def scheme(request: HttpRequest, project: Project) -> HttpResponse:
    terms, uncovered = active_scheme(), uncovered_gold(project)
    context = {
        "types": [
            (each, example, uncovered.get(each.name)) for each, example in type_examples(terms.inventory)
        ],
        "dropped": [terms.type_label(name) for name in sorted(terms.dropped)],
        "roles": terms.roles.values(),
        "guidelines": guidelines_of(project),
        "most_characters": MOST_CHARACTERS,
        "hosts": HOSTS,
        "layouts": LAYOUTS,
    }
    return render(request, "annotator/scheme/scheme.html", context)


@project_page(Action.VIEW)
def guide(request: HttpRequest, project: Project) -> HttpResponse:
    terms = active_scheme()
    context = {
        "guidelines": as_html(guidelines_of(project).text),
        "types": type_examples(terms.inventory),
        "examples": examples(terms.inventory),
        "roles": terms.roles.values(),
    }
    return render(request, "annotator/guide.html", context)
