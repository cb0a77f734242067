"""The sections of a project, each with those of its pages that the reader may open."""

from dataclasses import dataclass
from typing import Any

from django.template import Library
from django.urls import resolve, reverse

register = Library()

SECTIONS = {
    "Overview": {"annotator:home": "Overview"},
    "Sentences": {
        "annotator:sentences": "Search",
        "annotator:ask": "Ask the corpus",
        "annotator:discussions": "Discussions",
        "annotator:corrections": "Bulk corrections",
    },
    "Corpora": {"annotator:corpora": "Corpora"},
    "Team": {
        "annotator:team": "Work",
        "annotator:disputes": "Disputes",
        "annotator:agreement": "Agreement",
        "projects:members": "Members",
    },
    "Rules": {"learner:rules": "Rules"},
    "Roles": {"srl:roles": "Roles"},
    "Jobs": {"jobs:list": "Jobs"},
    "Export": {"annotator:exports": "Files", "annotator:releases": "Releases"},
    "Guide": {"annotator:guide": "Guide", "annotator:practice": "Practice", "annotator:scheme": "Scheme"},
}


@dataclass(frozen=True)
class Tab:
    label: str
    url: str
    current: bool
    pages: tuple["Tab", ...] = ()


@register.simple_tag(takes_context=True)
def sections(context: Any) -> list[Tab]:
    urls = {
        route: reverse(route, args=[context["project"].pk]) for each in SECTIONS.values() for route in each
    }
    here = max((url for url in urls.values() if context["request"].path.startswith(url)), key=len, default="")
    tabs = []
    for section, labels in SECTIONS.items():
        pages = tuple(
            Tab(label, urls[route], urls[route] == here)
            for route, label in labels.items()
            if context["may"][resolve(urls[route]).func.action]  # type: ignore[attr-defined]
        )
        tabs.append(Tab(section, pages[0].url, any(page.current for page in pages), pages))
    return tabs
