from typing import Any

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.downloads import TEXT_FILE, download
from annotator.api.fields import CorpusField, LayerField
from annotator.models import RuleSet, Task
from annotator.reading import setup_of
from annotator.rule_sets import add_rule_set, read_rules, rule_file, use_rule_set
from jobs.api import JobSerializer
from projects.api import ProjectView


class RuleSetSerializer(serializers.ModelSerializer[RuleSet]):
    text = serializers.CharField(write_only=True, trim_whitespace=False)
    page = serializers.CharField(source="get_absolute_url", read_only=True)

    class Meta:
        model = RuleSet
        fields = ["number", "name", "origin", "rule_count", "created_at", "page", "text"]
        read_only_fields = ["number", "origin", "rule_count"]


class RuleSetUseSerializer(serializers.Serializer[Any]):
    corpus = CorpusField(required=False, help_text="Stands for the layer that it has in use.")
    layer = LayerField(required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if len(attrs) != 1:
            raise serializers.ValidationError("Name either a corpus or a layer.")
        return {"layer": attrs.get("layer") or setup_of(attrs["corpus"], Task.MLF).layer}


@extend_schema(tags=["rules"])
class RuleSetView(ProjectView):
    queryset = RuleSet.objects.none()
    lookup_field = "number"

    def get_queryset(self) -> QuerySet[RuleSet]:
        return self.project.rule_sets.defer("text")


class RuleSetList(RuleSetView, generics.ListCreateAPIView[Any]):
    """The project's rule sets, newest first. Posting adds a hand-written one, without putting it to use."""

    serializer_class = RuleSetSerializer

    def perform_create(self, serializer: serializers.BaseSerializer[Any]) -> None:
        name, text = serializer.validated_data["name"], serializer.validated_data["text"]
        parsed = read_rules(self.project, text, name)
        serializer.instance = add_rule_set(
            self.project, name, RuleSet.Origin.WRITTEN, text, parsed, self.user
        )


class RuleSetText(RuleSetView):
    """The rule set as a file in the rule language."""

    @extend_schema(responses=TEXT_FILE)
    def get(self, request: Request, project_id: int, number: int) -> StreamingHttpResponse:
        return download([rule_file(self.get_object())], f"{self.project.name} {number}", ".rules")


class RuleSetUse(RuleSetView):
    """Makes this rule set suggest the MLFs of a corpus or layer. Annotations stay as they are."""

    serializer_class = RuleSetUseSerializer

    @extend_schema(responses={202: JobSerializer})
    def post(self, request: Request, project_id: int, number: int) -> Response:
        layer = self.validated(request.data)["layer"]
        return Response(JobSerializer(use_rule_set(layer, self.get_object(), self.user)).data, status=202)
