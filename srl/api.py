from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.fields import TrainingSerializer
from jobs.api import JobSerializer
from projects.api import ProjectView
from projects.permissions import Action
from srl.engine.settings import APPROACHES, BEST_APPROACH, BEST_COSTS, COSTS
from srl.labelling import start_labelling


class LabellingSerializer(TrainingSerializer):
    costs = serializers.ChoiceField(COSTS, default=BEST_COSTS)
    approach = serializers.ChoiceField(APPROACHES, default=BEST_APPROACH)


@extend_schema(tags=["roles"], responses={202: JobSerializer})
class LabellingStart(ProjectView):
    """Starts a job that suggests roles for the target, and scores them where it has gold."""

    writing = Action.CURATE
    serializer_class = LabellingSerializer

    def post(self, request: Request, project_id: int) -> Response:
        job = start_labelling(**self.validated(request.data), user=self.user)
        return Response(JobSerializer(job).data, status=202)
