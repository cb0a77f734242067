from typing import Any

from django.http import Http404, StreamingHttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.releases.api import ZIP_FILE, zip_download
from jobs.api import JobSerializer
from jobs.models import Job
from projects.api import ProjectView
from projects.permissions import Action
from workbench.transfer.exporting import latest_export, start_export
from workbench.transfer.importing import start_project_import
from workbench.transfer.pages import importer


@extend_schema(tags=["projects"])
class ProjectExport(ProjectView):
    """Posting starts the job that writes the whole project to a file. Getting downloads the latest such file.

    It holds everyone's work, drafts and open rounds included, so both are for admins.
    """

    reading = Action.MANAGE

    @extend_schema(responses=ZIP_FILE)
    def get(self, request: Request, project_id: int) -> StreamingHttpResponse:
        if (export := latest_export(self.project)) is None:
            raise Http404("This project has not been exported yet. Post to this address first.")
        return zip_download(export.file, f"{self.project.name} project {export.written_at:%Y-%m-%d}")

    @extend_schema(request=None, responses={202: JobSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        return Response(JobSerializer(start_export(self.project, self.user)).data, status=202)


class ProjectImportSerializer(serializers.Serializer[Any]):
    file = serializers.FileField()
    name = serializers.CharField(
        max_length=200, default="", allow_blank=True, help_text="By default, its own."
    )
    match_accounts = serializers.BooleanField(
        default=False, help_text="Give people's work and roles to accounts of the same name. For superusers."
    )


class ArrivalSerializer(JobSerializer):
    class Meta(JobSerializer.Meta):
        model = Job
        fields = [*JobSerializer.Meta.fields, "project"]
        read_only_fields = fields


@extend_schema(tags=["projects"])
class ProjectImport(generics.GenericAPIView[Any]):
    """Starts the job that makes a new project of an exported one, with you as an admin."""

    serializer_class = ProjectImportSerializer
    parser_classes = [MultiPartParser]

    @extend_schema(responses={202: ArrivalSerializer})
    def post(self, request: Request) -> Response:
        user, wanted = importer(request), ProjectImportSerializer(data=request.data)
        wanted.is_valid(raise_exception=True)
        file = wanted.validated_data.pop("file")
        job = start_project_import(file, file.name, user, trusted=user.is_superuser, **wanted.validated_data)
        return Response(ArrivalSerializer(job).data, status=202)
