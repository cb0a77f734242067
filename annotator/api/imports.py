from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.fields import CorpusField
from annotator.importing.preview import FileGroup, Preview, preview_import
from annotator.importing.uploads import start_import
from annotator.review.sentences import TokenSerializer, TreeSerializer
from jobs.api import JobSerializer
from projects.api import ProjectView
from treebank.errors import Problem
from treebank.sentence import Sentence


class UploadSerializer(serializers.Serializer[Any]):
    files = serializers.ListField(child=serializers.FileField(allow_empty_file=True), min_length=1)
    encoding = serializers.CharField(max_length=40, default="", allow_blank=True)


class ImportSerializer(UploadSerializer):
    name = serializers.CharField(max_length=200, default="", allow_blank=True, help_text="Of the new corpus.")
    pipeline = serializers.CharField(
        max_length=200, default="", allow_blank=True, help_text="The spaCy pipeline, for plain text."
    )
    corpus = CorpusField(
        source="target", default=None, allow_null=True, help_text="For gold that comes without trees."
    )
    again = serializers.BooleanField(default=False, help_text="Import a file although a corpus has it.")


class FileGroupSerializer(serializers.Serializer[FileGroup]):
    format = serializers.CharField()
    encoding = serializers.CharField()
    files = serializers.IntegerField()
    sentences = serializers.IntegerField()
    tokens = serializers.IntegerField()
    predicates = serializers.IntegerField()
    arguments = serializers.IntegerField()


class FileProblemSerializer(serializers.Serializer[Problem]):
    file = serializers.CharField()
    line = serializers.IntegerField(help_text="0 where no line is to blame.")
    message = serializers.CharField()


class PreviewedSentenceSerializer(serializers.Serializer[Sentence]):
    file = serializers.CharField()
    name = serializers.CharField(source="id", help_text="Its id in its file.")
    tokens = TokenSerializer(many=True)
    tree = TreeSerializer(source="*")


class UploadPreviewSerializer(serializers.Serializer[Preview]):
    groups = FileGroupSerializer(many=True, help_text="The counts, by format and encoding.")
    is_partial = serializers.BooleanField(help_text="Whether only the start of the upload was read.")
    problem_count = serializers.IntegerField()
    problems = FileProblemSerializer(many=True, help_text="The first ones.")
    trees = PreviewedSentenceSerializer(many=True, help_text="The first ones.")
    repeats = serializers.ListField(child=serializers.CharField(), help_text="Files that need `again`.")
    error = serializers.CharField(help_text="Why the import would fail. Reading ends there.")


@extend_schema(tags=["corpora"])
class ImportStart(ProjectView):
    """Uploads treebank files, `.mlf` gold, or archives of them, and starts the job that imports them."""

    serializer_class = ImportSerializer
    parser_classes = [MultiPartParser]

    @extend_schema(responses={202: JobSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        wanted = self.validated(request.data)
        job = start_import(self.project, wanted.pop("files"), self.user, **wanted)
        return Response(JobSerializer(job).data, status=202)


@extend_schema(tags=["corpora"])
class ImportPreview(ProjectView):
    """Says what these files hold, and stores nothing."""

    serializer_class = UploadSerializer
    parser_classes = [MultiPartParser]

    @extend_schema(responses=UploadPreviewSerializer)
    def post(self, request: Request, project_id: int) -> Response:
        preview = preview_import(self.project, **self.validated(request.data))
        return Response(UploadPreviewSerializer(preview).data)
