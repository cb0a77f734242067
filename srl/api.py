from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.fields import CorpusField, TrainingSerializer
from annotator.scheme.fields import RoleField
from jobs.api import JobSerializer
from jobs.models import Job
from projects.api import ProjectView
from projects.permissions import Action
from srl.auditing import doubts_of, start_audit
from srl.comparing import start_grid
from srl.engine.settings import APPROACHES, BEST_APPROACH, BEST_COSTS, COSTS, GIVEN
from srl.labelling import start_labelling
from srl.models import Doubt


class _MethodSerializer(serializers.Serializer[Any]):
    costs = serializers.ChoiceField(COSTS, default=BEST_COSTS)
    approach = serializers.ChoiceField(APPROACHES, default=BEST_APPROACH)


class LabellingSerializer(TrainingSerializer, _MethodSerializer):
    given = serializers.ChoiceField(
        GIVEN,
        default=GIVEN[0],
        label="Given when scoring",
        help_text="The positions that are taken from the gold. The model must find the rest.",
    )


class AuditSerializer(_MethodSerializer):
    target = CorpusField()


class DoubtSerializer(serializers.ModelSerializer[Doubt]):
    page = serializers.CharField(source="get_absolute_url")
    gold = RoleField()
    voted = RoleField()
    saved_since = serializers.BooleanField(help_text="Whether the sentence got new gold after the audit.")

    class Meta:
        model = Doubt
        fields = ["sentence", "page", "predicate", "token", "gold", "voted", "confidence", "saved_since"]


@extend_schema(tags=["roles"], responses={202: JobSerializer})
class _JobStart(ProjectView):
    writing = Action.CURATE
    start: Callable[..., Job]

    def post(self, request: Request, project_id: int) -> Response:
        job = self.start(**self.validated(request.data), user=self.user)
        return Response(JobSerializer(job).data, status=202)


class LabellingStart(_JobStart):
    """Starts a job that suggests roles for the target, and scores them where it has gold."""

    serializer_class = LabellingSerializer
    start = staticmethod(start_labelling)


class GridStart(_JobStart):
    """Starts a job that scores each of the paper's five costs with approaches A to D."""

    serializer_class = TrainingSerializer
    start = staticmethod(start_grid)


class AuditStart(_JobStart):
    """Starts a job that finds the target's gold roles that disagree with their nearest neighbours."""

    serializer_class = AuditSerializer
    start = staticmethod(start_audit)


@extend_schema(tags=["roles"])
class DoubtList(ProjectView, generics.ListAPIView[Any]):
    """What the corpus's latest audit found, worst first."""

    serializer_class = DoubtSerializer
    queryset = Doubt.objects.none()

    def get_queryset(self) -> QuerySet[Doubt]:
        return doubts_of(get_object_or_404(self.project.corpora, pk=self.kwargs["corpus_id"]))
