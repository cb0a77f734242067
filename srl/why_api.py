"""The API that the review page asks why a role was suggested."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.models import Task
from annotator.review.content import MAX_ARGUMENTS
from annotator.review.derivations import WhyQuerySerializer, suggestions_asked_about
from annotator.review.state import sentence_or_404
from annotator.scheme.fields import RoleField
from projects.api import ProjectView
from srl.why import MAX_VOTES, explain_role


class RoleQuerySerializer(WhyQuerySerializer):
    predicate = serializers.IntegerField(min_value=1)
    token = serializers.IntegerField(min_value=1, help_text="The argument to explain.")
    arguments = serializers.ListField(
        child=serializers.IntegerField(min_value=1),
        max_length=MAX_ARGUMENTS,
        default=list,
        help_text="The tokens of the frame's arguments, where the suggestion does not have this one.",
    )


class SubtreeNodeSerializer(serializers.Serializer[Any]):
    token = serializers.IntegerField(help_text="0 is the virtual root.")
    parent = serializers.IntegerField(allow_null=True)  # type: ignore[assignment]
    lemma = serializers.CharField()
    tag = serializers.CharField()
    relation = serializers.CharField()
    role = RoleField()
    predicate = serializers.BooleanField()


class EditSerializer(serializers.Serializer[Any]):
    node = serializers.IntegerField(allow_null=True, help_text="A token here, or null for an insertion.")
    partner = serializers.IntegerField(allow_null=True, help_text="The neighbour's, or null for a deletion.")
    cost = serializers.FloatField()


class NeighbourSentenceSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    page = serializers.CharField()
    forms = serializers.ListField(child=serializers.CharField())


class VoteSerializer(serializers.Serializer[Any]):
    role = RoleField()
    weight = serializers.FloatField()
    distance = serializers.FloatField()
    sentence = NeighbourSentenceSerializer(allow_null=True, help_text="Null if it has been deleted.")
    predicate = serializers.IntegerField()
    token = serializers.IntegerField(help_text="The neighbour's argument, which has the role.")
    subtree = SubtreeNodeSerializer(many=True)
    edits = EditSerializer(many=True)


class TallySerializer(serializers.Serializer[Any]):
    role = RoleField()
    weight = serializers.FloatField()
    neighbours = serializers.IntegerField()


class ExplanationSerializer(serializers.Serializer[Any]):
    role = RoleField()
    confidence = serializers.FloatField()
    subtree = SubtreeNodeSerializer(many=True)
    taken = serializers.ListField(
        child=RoleField(), help_text="Core roles that went to other arguments of the frame."
    )
    tally = TallySerializer(many=True, help_text="All the votes, summed by role.")
    vote_count = serializers.IntegerField()
    votes = VoteSerializer(many=True, help_text=f"The nearest, at most {MAX_VOTES}.")


@extend_schema(tags=["roles"], parameters=[RoleQuerySerializer])
class ExplanationView(ProjectView):
    serializer_class = ExplanationSerializer

    def get(self, request: Request, project_id: int, sentence_id: int) -> Response:
        """The neighbours whose vote gives an argument its role."""
        sentence = sentence_or_404(self.project, sentence_id)
        query = self.validated(request.query_params, RoleQuerySerializer)
        suggestions = suggestions_asked_about(sentence, Task.ROLES, query["suggestion_set"])
        answer = explain_role(suggestions, sentence, query["predicate"], query["token"], query["arguments"])
        return Response(ExplanationSerializer(answer).data)
