"""Listing, reading and deciding disputes. They show everyone's entries, so they are for curators."""

from functools import partial

from django.http import Http404
from drf_spectacular.utils import OpenApiResponse, extend_schema, extend_schema_view
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.adjudication import serializers
from annotator.adjudication.disputes import dispute_of, disputed_rounds, disputes_of, next_dispute
from annotator.annotations import StaleSave, adjudicate, current_gold
from annotator.models import Round, Task
from annotator.review.authors import AuthorView
from annotator.review.state import sentence_or_404
from projects.api import ProjectView
from projects.permissions import Action

STALE = "An annotator has changed their version since you opened this, or it was decided. Nothing was saved."
_CONFLICT = OpenApiResponse(description=STALE)


@extend_schema(tags=["adjudication"])
class DisputeList(ProjectView):
    reading = Action.CURATE
    queryset = Round.objects.none()
    serializer_class = serializers.ListedDisputeSerializer

    @extend_schema(
        parameters=[serializers.DisputeQuerySerializer],
        responses=serializers.ListedDisputeSerializer(many=True),
    )
    def get(self, request: Request, project_id: int) -> Response:
        """The sentences whose annotators differ, in document order."""
        wanted = self.validated(request.query_params, serializers.DisputeQuerySerializer)
        return self.paged(disputed_rounds(self.project, **wanted), shown=partial(disputes_of, self.project))


@extend_schema(tags=["adjudication"])
class DisputeView(AuthorView):
    reading = writing = Action.CURATE
    task: str

    def get(self, request: Request, project_id: int, sentence_id: int) -> Response:
        """What the annotators agree on, and the differences."""
        sentence = sentence_or_404(self.project, sentence_id)
        if (dispute := dispute_of(self.project, sentence, self.task)) is None:
            raise Http404("This sentence is not in dispute.")
        context = {"next": next_dispute(self.project, sentence, self.task)}
        return Response(serializers.DISPUTES[self.task](dispute, context=context).data)

    def put(self, request: Request, project_id: int, sentence_id: int) -> Response:
        """Decide: the content becomes the gold."""
        sentence, asked = sentence_or_404(self.project, sentence_id), self.validated(request.data)
        content = tuple(asked["content"])
        try:
            adjudicate(self.project, sentence, self.task, self.user, content, version=asked["version"])
        except StaleSave:
            return Response({"detail": STALE}, status.HTTP_409_CONFLICT)
        context = {"next": next_dispute(self.project, sentence, self.task)}
        decided = {"gold": current_gold(sentence, self.task)}
        return Response(self.get_serializer(decided, context=context).data)


@extend_schema_view(
    get=extend_schema(responses=serializers.MlfDisputeSerializer),
    put=extend_schema(responses={200: serializers.MlfDecisionSerializer, 409: _CONFLICT}),
)
class MlfDisputeView(DisputeView):
    task = Task.MLF
    serializer_class = serializers.MlfDecisionSerializer


@extend_schema_view(
    get=extend_schema(responses=serializers.RolesDisputeSerializer),
    put=extend_schema(responses={200: serializers.RolesDecisionSerializer, 409: _CONFLICT}),
)
class RolesDisputeView(DisputeView):
    task = Task.ROLES
    serializer_class = serializers.RolesDecisionSerializer
