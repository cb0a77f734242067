"""The review page. It carries its first sentence, and fetches the later ones from the API."""

from typing import cast

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from annotator.queues import next_sentence
from annotator.review.authors import author_key
from annotator.review.serializers import REVIEWS
from annotator.review.state import review_of, review_url, sentence_or_404
from annotator.scheme.active import active_scheme
from annotator.scheme.serializers import SchemeSerializer
from projects.models import Project
from projects.pages import project_page
from projects.permissions import Action, may


@project_page(Action.VIEW)
def review(request: HttpRequest, project: Project, sentence_id: int, task: str) -> HttpResponse:
    sentence = sentence_or_404(project, sentence_id)
    user = cast("User", request.user)
    opening = {
        "author": author_key(user),
        "api": reverse("annotator:api-scheme", args=[project.pk]).removesuffix("scheme/"),
        "editable": may(request.user, project, Action.ANNOTATE),
        "scheme": SchemeSerializer(active_scheme()).data,
        "review": REVIEWS[task](review_of(sentence, task, user)).data,
    }
    context = {
        "corpus": sentence.corpus,
        "task": task,
        "fact_types": active_scheme().inventory.values(),
        "opening": opening,
    }
    return render(request, "annotator/review.html", context)


@project_page(Action.VIEW)
def next_review(request: HttpRequest, project: Project, corpus_id: int, task: str) -> HttpResponse:
    corpus = get_object_or_404(project.corpora, pk=corpus_id)
    if sentence := next_sentence(corpus, task):
        return redirect(review_url(sentence, task))
    return render(request, "annotator/review_done.html", {"corpus": corpus, "task": task})
