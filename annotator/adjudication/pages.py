"""The list of disputes, and the review page with one of them in it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from annotator.adjudication.disputes import dispute_of, disputed_rounds, disputes_of, next_dispute
from annotator.adjudication.serializers import DISPUTES, DisputeQuerySerializer
from annotator.models import Round, Task
from annotator.review.pages import render_editor
from annotator.review.state import review_of, review_url, sentence_or_404
from annotator.rounds import unsettled
from projects.models import Project
from projects.pages import page_of, project_page
from projects.permissions import Action, signed_in

DISPUTES_A_PAGE = 50


@project_page(Action.CURATE)
def disputes(request: HttpRequest, project: Project) -> HttpResponse:
    query = DisputeQuerySerializer(data=request.GET)
    wanted = query.validated_data if query.is_valid() else {}
    page = page_of(request, disputed_rounds(project, **wanted), DISPUTES_A_PAGE)
    context = {
        "page": page,
        "disputes": disputes_of(project, list(page)),
        "wanted": wanted,
        "tasks": Task.choices,
        "corpora": project.corpora.all(),
        "open_count": unsettled().filter(state=Round.State.OPEN, sentence__corpus__project=project).count(),
    }
    return render(request, "annotator/adjudication/disputes.html", context)


@project_page(Action.CURATE)
def dispute(request: HttpRequest, project: Project, sentence_id: int, task: str) -> HttpResponse:
    sentence = sentence_or_404(project, sentence_id)
    if (found := dispute_of(project, sentence, task)) is None:
        return redirect(review_url(sentence, task))
    merged = DISPUTES[task](found, context={"next": next_dispute(project, sentence, task)}).data
    review = review_of(sentence, task, signed_in(request))
    return render_editor(request, project, review, "annotator/adjudication/dispute.html", dispute=merged)
