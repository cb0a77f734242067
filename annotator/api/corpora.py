from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.acceptance import acceptance_of
from annotator.models import Task
from annotator.progress import progress_of
from projects.api import ProjectView


class TaskProgressSerializer(serializers.Serializer[Any]):
    task = serializers.ChoiceField(Task.choices)
    suggestions = serializers.CharField(allow_null=True, help_text="The rule set or role model in use.")
    suggestions_url = serializers.CharField(allow_null=True, help_text="Its page.")
    gold = serializers.IntegerField()
    imported = serializers.IntegerField()
    accepted = serializers.IntegerField()
    corrected = serializers.IntegerField()
    agreed = serializers.IntegerField()
    adjudicated = serializers.IntegerField()
    waiting = serializers.IntegerField()


class CorpusSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="corpus.pk")
    name = serializers.CharField(source="corpus.name")
    sentences = serializers.IntegerField(source="corpus.sentence_count")
    tokens = serializers.IntegerField(source="corpus.token_count")
    tasks = TaskProgressSerializer(many=True)


class StretchSerializer(serializers.Serializer[Any]):
    sentences = serializers.IntegerField()
    kept = serializers.IntegerField()
    dropped = serializers.IntegerField()
    added = serializers.IntegerField()
    share = serializers.FloatField(allow_null=True, help_text="Kept, of the suggested facts or roles.")


class AcceptanceSerializer(serializers.Serializer[Any]):
    task = serializers.ChoiceField(Task.choices)
    total = StretchSerializer()
    stretches = StretchSerializer(many=True, help_text="Equal parts of the total, oldest first.")


@extend_schema(tags=["corpora"])
class CorpusList(ProjectView):
    """The project's corpora, with their progress in each task."""

    serializer_class = CorpusSerializer
    pagination_class = None

    @extend_schema(responses=CorpusSerializer(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        return Response(CorpusSerializer(progress_of(self.project), many=True).data)


@extend_schema(tags=["corpora"])
class AcceptanceList(ProjectView):
    """How much of what was suggested people have kept, for each task that they have worked on."""

    serializer_class = AcceptanceSerializer
    pagination_class = None

    @extend_schema(responses=AcceptanceSerializer(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        return Response(AcceptanceSerializer(acceptance_of(self.project), many=True).data)
