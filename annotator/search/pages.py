from collections.abc import Iterable

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from annotator.corrections.changes import remedies_for
from annotator.models import Annotation, Sentence
from annotator.search import paging
from annotator.search.examples import examples_for
from annotator.search.finding import find, results
from annotator.search.parameters import MAX_PATTERN, StretchSerializer, search_of
from projects.models import Project
from projects.pages import page_of, project_page
from projects.permissions import Action, signed_in

SENTENCES_A_PAGE = 50
_COSTLY_SHOWN = 10
_PATTERNS = ("tree", "facts", "role", "sense", "argument")
_TYPED = {"word", "lemma", *_PATTERNS}


@project_page(Action.VIEW)
def sentences(request: HttpRequest, project: Project) -> HttpResponse:
    asked = StretchSerializer(data=request.GET, context={"project": project})
    if not asked.is_valid() and asked.errors.keys() - _TYPED:
        raise Http404("There is no such filter.")
    names = {*_annotators(project), request.GET.get("annotator", "")}
    context = {
        "typed": request.GET.dict(),
        "errors": asked.errors,
        "fields": dict(asked.fields),
        "longest_pattern": MAX_PATTERN,
        "has_pattern": any(map(request.GET.get, _PATTERNS)),
        "corpus_choices": [(str(each.pk), each.name) for each in project.corpora.all()],
        "annotators": [(name, name) for name in sorted(names - {""}, key=str.casefold)],
        "roles": [role.label for role in asked.terms.roles.values()],
        "examples": examples_for(project),
    }
    if not asked.errors:
        context |= _outcome(request, project, asked)
    return render(request, "annotator/sentences.html", context)


def _annotators(project: Project) -> Iterable[str]:
    """The members, and those who have left their work behind."""
    saved = Annotation.objects.filter(annotator=OuterRef("pk"), sentence__corpus__project=project)
    people = User.objects.filter(Q(pk__in=project.memberships.values("user")) | Exists(saved))
    return people.values_list("username", flat=True)


def _outcome(request: HttpRequest, project: Project, asked: StretchSerializer) -> dict[str, object]:
    search = search_of(project, signed_in(request), asked.validated_data)
    found = find(search)
    page = page_of(request, found.keys, SENTENCES_A_PAGE)
    rows = results(search, list(page))
    return {
        "found": found,
        "page": page,
        "rows": rows,
        "filters": search.filters,
        "too_costly": Sentence.objects.filter(pk__in=found.too_costly[:_COSTLY_SHOWN]).order_by("pk"),
        "search": paging.bare(request.GET),
        "pinned": paging.pinned(request.GET, found, bool(search.conditions)),
        "onward": paging.onward(request.GET, found),
        "remedies": remedies_for(asked.validated_data),
    }
