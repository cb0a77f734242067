from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.importing.uploads import start_layer
from annotator.layers import LayerState, LayerUse, describe_layers, layers_of, use_layer
from annotator.models import Corpus, Task
from jobs.api import JobSerializer
from projects.api import ProjectView
from treebank.pipelines import installed_pipelines, spacy_is_installed


class LayerUseSerializer(serializers.Serializer[LayerUse]):
    task = serializers.ChoiceField(Task.choices)
    in_use = serializers.BooleanField(read_only=True)
    suggestions = serializers.CharField(
        read_only=True, allow_null=True, help_text="The rule set or role model that comes with the layer."
    )


class LayerSerializer(serializers.Serializer[LayerState]):
    id = serializers.IntegerField(source="layer.pk")
    name = serializers.CharField(source="layer.name")
    starter = serializers.CharField(source="layer.starter", help_text="The starter set that fits, if any.")
    sentences = serializers.IntegerField(help_text="How many of the corpus's sentences have a tree in it.")
    missing = serializers.IntegerField()
    tasks = LayerUseSerializer(many=True)


class NewLayerSerializer(serializers.Serializer[Any]):
    files = serializers.ListField(child=serializers.FileField(allow_empty_file=True), default=list)
    pipeline = serializers.CharField(
        max_length=200, default="", allow_blank=True, help_text="In place of files: what parses the tokens."
    )
    name = serializers.CharField(max_length=200, default="", allow_blank=True)
    encoding = serializers.CharField(max_length=40, default="", allow_blank=True)


class PipelinesSerializer(serializers.Serializer[Any]):
    spacy = serializers.BooleanField(help_text="Whether spaCy is installed.")
    pipelines = serializers.ListField(child=serializers.CharField())


@extend_schema(tags=["corpora"])
class LayerView(ProjectView):
    pagination_class = None

    def corpus(self) -> Corpus:
        return get_object_or_404(self.project.corpora, pk=self.kwargs["corpus_id"])


class LayerList(LayerView):
    serializer_class = NewLayerSerializer
    parser_classes = [MultiPartParser, JSONParser]

    @extend_schema(responses=LayerSerializer(many=True))
    def get(self, request: Request, project_id: int, corpus_id: int) -> Response:
        """The corpus's layers, oldest first."""
        return Response(LayerSerializer(describe_layers(self.corpus()), many=True).data)  # type: ignore[arg-type]

    @extend_schema(responses={202: JobSerializer})
    def post(self, request: Request, project_id: int, corpus_id: int) -> Response:
        """Starts the job that adds a layer, from files of trees or from a spaCy pipeline."""
        corpus, wanted = self.corpus(), self.validated(request.data)
        job = start_layer(corpus, wanted.pop("files"), self.user, **wanted)
        return Response(JobSerializer(job).data, status=202)


class LayerSwitch(LayerView):
    """Puts the layer to use for a task. Suggestions follow it; annotations stay as they are."""

    serializer_class = LayerUseSerializer

    @extend_schema(responses={204: None})
    def post(self, request: Request, project_id: int, corpus_id: int, layer_id: int) -> Response:
        layer = get_object_or_404(layers_of(self.corpus()), pk=layer_id)
        use_layer(layer, self.validated(request.data)["task"])
        return Response(status=204)


@extend_schema(tags=["corpora"])
class PipelineList(ProjectView):
    """The spaCy pipelines that are installed on the server."""

    serializer_class = PipelinesSerializer

    def get(self, request: Request, project_id: int) -> Response:
        found = {"spacy": spacy_is_installed(), "pipelines": installed_pipelines()}
        return Response(PipelinesSerializer(found).data)
