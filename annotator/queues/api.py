"""The API for the next sentence, plans, assignments and queueing gold again."""

from collections.abc import Iterable
from typing import Any

from django.http import Http404, QueryDict
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.text import Truncator
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.models import Assignment
from annotator.queues import serializers
from annotator.queues.assignments import assign, assignments_in, withdraw
from annotator.queues.claims import Turn, claim_next, next_to_read
from annotator.queues.ranking import rank_queue
from annotator.queues.requeueing import requeue
from annotator.queues.workloads import workloads
from annotator.review.authors import AuthorView
from annotator.review.serializers import review_data
from annotator.review.state import review_of, sentence_or_404
from annotator.rounds import plan_of, set_plan
from annotator.search.parameters import found_sentences
from projects.api import ProjectView
from projects.permissions import Action

TITLE_LENGTH = 200


@extend_schema(tags=["team"])
class NextSentenceView(AuthorView):
    writing = Action.VIEW
    serializer_class = serializers.NextQuerySerializer

    @extend_schema(responses=serializers.NextSentenceSerializer)
    def post(self, request: Request, project_id: int, corpus_id: int, task: str) -> Response:
        """Claim your next sentence for the task, `mlf` or `roles`. A viewer gets one and claims nothing."""
        wanted = self.validated(request.data)
        after = sentence_or_404(self.project, wanted["after"]) if wanted["after"] else None
        corpus = after.corpus if after else get_object_or_404(self.project.corpora, pk=corpus_id)
        if corpus.pk != corpus_id:
            raise Http404("The corpus has no such sentence.")
        if Action.ANNOTATE in self.allowed:
            sentence, taken = claim_next(corpus, task, self.user, after, wanted["without"])
        else:
            sentence, taken = Turn(next_to_read(corpus, task, after))
        review = None
        if sentence and wanted["review"]:
            review = review_data(review_of(sentence, task, self.user))
        return Response({"sentence": sentence and sentence.pk, "taken": taken, "review": review})


@extend_schema(tags=["team"])
class PlanView(ProjectView):
    serializer_class = serializers.PlanSerializer

    def get(self, request: Request, project_id: int, corpus_id: int, task: str) -> Response:
        """How the corpus is worked through for the task."""
        corpus = get_object_or_404(self.project.corpora, pk=corpus_id)
        return Response(self.get_serializer(plan_of(corpus, task)).data)

    def put(self, request: Request, project_id: int, corpus_id: int, task: str) -> Response:
        """Change the plan. A field that is left out stays as it is, and so does work that has begun."""
        corpus = get_object_or_404(self.project.corpora, pk=corpus_id)
        before, plan = plan_of(corpus, task), set_plan(corpus, task, **self.validated(request.data))
        if plan.order != before.order:
            rank_queue(corpus, task, plan.order)
        return Response(self.get_serializer(plan).data)


@extend_schema(tags=["team"])
class AssignmentList(ProjectView):
    queryset = Assignment.objects.none()
    serializer_class = serializers.AssignmentSerializer

    @extend_schema(responses=serializers.AssignmentSerializer(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        """Everyone's assignments, oldest first."""
        page = self.paginate_queryset(assignments_in(self.project))
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    @extend_schema(
        request=serializers.NewAssignmentSerializer, responses={201: serializers.AssignedSerializer}
    )
    def post(self, request: Request, project_id: int) -> Response:
        """Assign a corpus, a range of it, or what a search now finds. Several people share the work."""
        wanted = self.validated(request.data, serializers.NewAssignmentSerializer)
        made = assign(self.project, wanted["task"], wanted["people"], *self._chosen(wanted))
        rows = assignments_in(self.project).filter(pk__in=[each.pk for each in made])
        answer = {"assignments": rows, "page": reverse("annotator:team", args=[project_id])}
        return Response(serializers.AssignedSerializer(answer).data, status=201)

    def _chosen(self, wanted: dict[str, Any]) -> tuple[Iterable[int], str]:
        """The keys of the sentences, and a title for them."""
        if "search" in wanted:
            query = QueryDict(wanted["search"].removeprefix("?"))
            title = Truncator(f"Search: {serializers.described(self.project, query)}").chars(TITLE_LENGTH)
            return found_sentences(self.project, self.user, query), title
        corpus = wanted["corpus"]
        first, last = (
            wanted.get("first", 1),
            min(wanted.get("last", corpus.sentence_count), corpus.sentence_count),
        )
        keys = corpus.sentences.filter(number__range=(first, last)).values_list("pk", flat=True)
        whole = (first, last) == (1, corpus.sentence_count)
        return keys, "The whole corpus" if whole else f"Sentences {first:,} to {last:,}"


@extend_schema(tags=["team"])
class AssignmentView(ProjectView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, project_id: int, assignment_id: int) -> Response:
        """Withdraw the assignment. Work that is done stays."""
        withdraw(get_object_or_404(Assignment, corpus__project=self.project, pk=assignment_id))
        return Response(status=204)


@extend_schema(tags=["team"])
class WorkloadList(ProjectView):
    pagination_class = None
    serializer_class = serializers.WorkloadSerializer

    @extend_schema(responses=serializers.WorkloadSerializer(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        """The progress of each member who may annotate."""
        return Response(
            self.get_serializer(workloads(self.project, assignments_in(self.project)), many=True).data
        )


@extend_schema(tags=["team"])
class RequeueView(ProjectView):
    serializer_class = serializers.RequeueSerializer

    def post(self, request: Request, project_id: int) -> Response:
        """Queue again all gold that does not cover a fact type. It stays gold meanwhile."""
        queued = requeue(self.project, self.validated(request.data)["type"])
        return Response({"queued": queued, "page": self.project.get_absolute_url()})
