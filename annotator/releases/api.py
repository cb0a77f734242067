from typing import Any

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.fields import CorpusField
from annotator.exporting import file_name
from annotator.models import Corpus, Release, StoredFile
from annotator.releases.comparing import KINDS, compare
from annotator.releases.freezing import start_release
from annotator.releases.stored_files import pieces_of
from jobs.api import JobSerializer
from projects.api import ProjectView
from projects.permissions import Action

ZIP_FILE = {(200, "application/zip"): OpenApiTypes.BINARY}


def zip_download(file: StoredFile, name: str) -> StreamingHttpResponse:
    disposition = content_disposition_header(True, file_name(name, ".zip"))
    headers = {"Content-Disposition": disposition, "Content-Length": file.size, "ETag": f'"{file.sha256}"'}
    return StreamingHttpResponse(pieces_of(file), "application/zip", headers=headers)


def _prose(help_text: str) -> serializers.CharField:
    return serializers.CharField(max_length=20_000, default="", allow_blank=True, help_text=help_text)


class NewReleaseSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=100, help_text="Such as 1.0. Each can be used once.")
    licence = _prose("The terms on which others may use it.")
    credit = _prose("Who made the texts, the trees and the gold, and how to cite them.")
    description = _prose("What it is, and what is new in it.")
    corpora = CorpusField(many=True, required=False, help_text="By default, all.")
    unannotated = serializers.BooleanField(
        default=False, help_text="Include the sentences that have no gold."
    )

    def validate_corpora(self, corpora: list[Corpus]) -> list[Corpus]:
        if not corpora and "corpora" in self.initial_data:
            raise serializers.ValidationError("Choose at least one corpus.")
        return corpora


class ReleaseSerializer(serializers.ModelSerializer[Release]):
    page = serializers.CharField(source="get_absolute_url")
    download = serializers.SerializerMethodField()
    size = serializers.IntegerField(source="file.size", help_text="Of the zip, in bytes.")
    sha256 = serializers.CharField(source="file.sha256", help_text="Of the zip.")
    created_by = serializers.CharField(source="created_by.username", allow_null=True)

    class Meta:
        model = Release
        fields = ["id", "name", "page", "download", "size", "sha256", "created_by", "created_at", "card"]

    def get_download(self, release: Release) -> str:
        return reverse("annotator:api-release-file", args=[release.project_id, release.pk])


class ComparisonQuerySerializer(serializers.Serializer[Any]):
    against = serializers.IntegerField(min_value=0, help_text="The id of the release to start from.")
    kind = serializers.ChoiceField(KINDS, default="", allow_blank=True)
    page = serializers.IntegerField(required=False)


class ChangedLinesSerializer(serializers.Serializer[Any]):
    removed = serializers.ListField(child=serializers.CharField())
    added = serializers.ListField(child=serializers.CharField())


class SentenceDifferenceSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField(help_text="added, removed or changed.")
    corpus = serializers.CharField()
    file = serializers.CharField()
    id = serializers.CharField(help_text="Its id in its file.")
    text = serializers.CharField()
    facts = ChangedLinesSerializer()
    roles = ChangedLinesSerializer()
    notes = serializers.ListField(child=serializers.CharField())


class ReleaseComparisonSerializer(serializers.Serializer[Any]):
    counts = serializers.DictField(child=serializers.IntegerField(), help_text="Of sentences, by kind.")
    also = serializers.ListField(child=serializers.CharField(), help_text="What differs besides sentences.")
    count = serializers.IntegerField()
    next = serializers.CharField(allow_null=True)
    previous = serializers.CharField(allow_null=True)
    results = SentenceDifferenceSerializer(many=True)


@extend_schema(tags=["releases"])
class _Releases(ProjectView):
    queryset = Release.objects.none()
    serializer_class = ReleaseSerializer

    def get_queryset(self) -> QuerySet[Release]:
        return self.project.releases.select_related("file", "created_by")


class ReleaseList(_Releases, generics.ListAPIView[Any]):
    """The project's releases, newest first. Posting starts the job that freezes the gold as a new one."""

    @extend_schema(request=NewReleaseSerializer, responses={202: JobSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        job = start_release(self.project, self.user, **self.validated(request.data, NewReleaseSerializer))
        return Response(JobSerializer(job).data, status=202)


class ReleaseDetail(_Releases, generics.RetrieveAPIView[Any]):
    """One release with its data card. It can be neither changed nor deleted."""


class ReleaseFile(_Releases):
    """The zip, which is the same bytes every time."""

    reading = Action.CURATE

    @extend_schema(responses=ZIP_FILE)
    def get(self, request: Request, project_id: int, pk: int) -> StreamingHttpResponse:
        release = self.get_object()
        return zip_download(release.file, f"{release.card['project']} {release.name.replace('.', '-')}")


class ReleaseComparison(_Releases):
    """The sentences that this release has added, removed or changed since another."""

    @extend_schema(parameters=[ComparisonQuerySerializer], responses=ReleaseComparisonSerializer)
    def get(self, request: Request, project_id: int, pk: int) -> Response:
        new, wanted = self.get_object(), self.validated(request.query_params, ComparisonQuerySerializer)
        comparison = compare(get_object_or_404(self.get_queryset(), pk=wanted["against"]), new)
        changes = comparison.of_kind(wanted["kind"])
        response = self.paged(
            changes, SentenceDifferenceSerializer, lambda page: map(comparison.difference, page)
        )
        response.data = {"counts": comparison.counts, "also": comparison.also, **response.data}
        return response
