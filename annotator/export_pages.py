"""The pages that lead to a download."""

from dataclasses import replace
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from annotator.api.downloads import ExportSerializer, SelectionSerializer
from annotator.exporting import ALL, EXPORTS, Holds, Selection, export_losses
from annotator.listing import STATUSES
from annotator.models import Split, Task
from projects.models import Project
from projects.pages import project_page
from projects.permissions import Action


class Offer(NamedTuple):
    """How many sentences would leave, and the title and address of each format that takes them."""

    sentences: int
    links: list[tuple[str, str]]


@project_page(Action.CURATE)
def exports(request: HttpRequest, project: Project) -> HttpResponse:
    filters = SelectionSerializer(data=request.GET, context={"project": project})
    if not filters.is_valid():
        raise Http404("There is no such filter.")
    wanted = Selection(project, **filters.validated_data)
    gold = replace(wanted, status="" if wanted.status == ALL else wanted.status)
    context = {
        "wanted": wanted,
        "corpora": project.corpora.all(),
        "statuses": STATUSES,
        "splits": Split.choices,
        "mlfs": _offer(replace(gold, task=Task.MLF), Holds.MLFS),
        "mlf_trees": _offer(replace(gold, task=Task.MLF), Holds.TREES),
        "roles": _offer(replace(gold, task=Task.ROLES), Holds.ROLES),
        "role_trees": _offer(replace(gold, task=Task.ROLES), Holds.TREES),
        "files": _offer(replace(wanted, status=ALL), Holds.FILES),
        "trees": _offer(replace(wanted, status=ALL), Holds.TREES),
    }
    return render(request, "annotator/exports.html", context)


def _offer(selection: Selection, holds: Holds) -> Offer:
    corpus = selection.corpus and selection.corpus.pk
    filters = {"corpus": corpus, "task": selection.task, "status": selection.status, "split": selection.split}
    query = {name: value for name, value in filters.items() if value}
    links = [
        (
            export.title,
            reverse("annotator:export-file", args=[selection.project.pk], query={"to": to, **query}),
        )
        for to, export in EXPORTS.items()
        if export.holds is holds and not export.refusal(selection)
    ]
    count = selection.count()
    return Offer(count, links if count else [])


@project_page(Action.CURATE)
def export_file(request: HttpRequest, project: Project) -> HttpResponse:
    """Goes straight on to the download, unless the format would lose something."""
    wanted = ExportSerializer(data=request.GET, context={"project": project})
    if not wanted.is_valid():
        raise Http404("There is no such corpus, format or filter.")
    download = reverse("annotator:api-export", args=[project.pk], query=request.GET)
    losses = export_losses(**wanted.validated_data)
    if not losses.count:
        return redirect(download)
    context = {"export": EXPORTS[wanted.validated_data["to"]], "losses": losses, "download": download}
    return render(request, "annotator/export_losses.html", context)
