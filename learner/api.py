from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.fields import TrainingSerializer
from jobs.api import JobSerializer
from learner.engine import DEFAULT_LEARNER, LEARNERS
from learner.relearning import start_relearning
from projects.api import ProjectView
from projects.permissions import Action


class RelearningSerializer(TrainingSerializer):
    learner = serializers.ChoiceField(list(LEARNERS), default=DEFAULT_LEARNER)


@extend_schema(tags=["rules"], responses={202: JobSerializer})
class RelearningStart(ProjectView):
    """Starts a job that learns rules from gold. They replace the target's only if they are better."""

    writing = Action.CURATE
    serializer_class = RelearningSerializer

    def post(self, request: Request, project_id: int) -> Response:
        job = start_relearning(**self.validated(request.data), user=self.user)
        return Response(JobSerializer(job).data, status=202)
