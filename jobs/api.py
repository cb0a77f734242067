from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from jobs.models import Job, State
from jobs.operations import cancel_job, retry_job
from projects.api import ProjectView
from projects.permissions import Action, action_to_control, require


class JobSummarySerializer(serializers.ModelSerializer[Job]):
    title = serializers.CharField(read_only=True)
    page = serializers.CharField(source="get_absolute_url", read_only=True)
    created_by = serializers.CharField(
        source="created_by.username", read_only=True, allow_null=True, help_text="Null if it started itself."
    )

    class Meta:
        model = Job
        fields = [
            *("id", "kind", "title", "page", "parameters", "state", "error"),
            *("step", "done", "total", "seconds_left", "attempt"),
            *("created_by", "created_at", "started_at", "finished_at"),
        ]
        read_only_fields = fields


class JobSerializer(JobSummarySerializer):
    class Meta(JobSummarySerializer.Meta):
        fields = [*JobSummarySerializer.Meta.fields, "log", "result"]
        read_only_fields = fields


class JobFilterSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField(required=False)
    state = serializers.ChoiceField(State.choices, required=False)


@extend_schema(tags=["jobs"])
class _Jobs(ProjectView):
    writing = Action.CURATE
    queryset = Job.objects.none()
    serializer_class: type[JobSummarySerializer] = JobSerializer

    def get_queryset(self) -> QuerySet[Job]:
        return self.project.jobs.select_related("created_by")

    def controlled_job(self) -> Job:
        job: Job = self.get_object()
        require(self.allowed, action_to_control(self.user, job.created_by_id))
        return job


@extend_schema(parameters=[JobFilterSerializer])
class JobList(_Jobs, generics.ListAPIView[Any]):
    """The project's jobs, newest first. `/healthz` tells whether a worker is there to run them."""

    serializer_class = JobSummarySerializer

    def get_queryset(self) -> QuerySet[Job]:
        wanted = JobFilterSerializer(data=self.request.query_params)
        wanted.is_valid(raise_exception=True)
        return super().get_queryset().filter(**wanted.validated_data).defer("log", "result")


class JobDetail(_Jobs, generics.RetrieveAPIView[Any]):
    """One job, with its log and, once it is done, its result."""


class JobCancel(_Jobs):
    """Cancels a queued or running job. Curators can cancel their own, admins any."""

    @extend_schema(request=None)
    def post(self, request: Request, project_id: int, pk: int) -> Response:
        return Response(JobSerializer(cancel_job(self.controlled_job())).data)


class JobRetry(_Jobs):
    """Queues a failed or cancelled job again. Curators can retry their own, admins any."""

    @extend_schema(request=None)
    def post(self, request: Request, project_id: int, pk: int) -> Response:
        return Response(JobSerializer(retry_job(self.controlled_job())).data)
