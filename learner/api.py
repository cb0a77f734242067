from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.fields import LayerField, TrainingSerializer
from annotator.api.rule_sets import RuleSetView
from annotator.models import Layer, RuleSet
from annotator.rule_sets import layers_in, rule_set_in_use, text_of
from jobs.api import JobSerializer
from jobs.models import Job
from learner import promotion
from learner.diffs import rule_changes, start_fact_diff
from learner.engine import DEFAULT_LEARNER, LEARNERS
from learner.models import Scoring
from learner.relearning import start_relearning
from learner.scoring import start_layer_scoring, start_scoring
from projects.api import ProjectView
from projects.permissions import Action

_STARTS_A_JOB = extend_schema(request=None, responses={202: JobSerializer})


def _started(job: Job) -> Response:
    return Response(JobSerializer(job).data, status=202)


class RelearningSerializer(TrainingSerializer):
    learner = serializers.ChoiceField(list(LEARNERS), default=DEFAULT_LEARNER)
    layer = LayerField(required=False, help_text="A layer of the target. By default the one in use.")


@extend_schema(tags=["rules"], responses={202: JobSerializer})
class RelearningStart(ProjectView):
    """Starts a job that learns rules from gold. They replace the layer's only if they are better."""

    writing = Action.CURATE
    serializer_class = RelearningSerializer

    def post(self, request: Request, project_id: int) -> Response:
        return _started(start_relearning(**self.validated(request.data), user=self.user))


@extend_schema(tags=["rules"])
class _LayerView(ProjectView):
    @property
    def layer(self) -> Layer:
        return get_object_or_404(layers_in(self.project), pk=self.kwargs["layer_id"])


class LayerRulesSerializer(serializers.Serializer[Any]):
    in_use = serializers.IntegerField(allow_null=True, help_text="The number of a rule set.")
    previous = serializers.IntegerField(allow_null=True, help_text="What a rollback would return to.")
    pinned = serializers.BooleanField()
    curve = serializers.ListField(
        child=serializers.ListField(child=serializers.FloatField()),
        help_text="Pairs of gold sentences learned from and held-out F1.",
    )


class LayerRules(_LayerView):
    """The rule set that a layer has, and how quality has grown with its gold."""

    serializer_class = LayerRulesSerializer

    def get(self, request: Request, project_id: int, layer_id: int) -> Response:
        layer = self.layer
        in_use, previous = rule_set_in_use(layer), promotion.previous_rule_set(layer)
        return Response(
            {
                "in_use": in_use and in_use.number,
                "previous": previous and previous.number,
                "pinned": promotion.is_pinned(layer),
                "curve": promotion.quality_curve(layer),
            }
        )


@extend_schema(request=None, responses={204: None})
class LayerPin(_LayerView):
    """While a layer is pinned, relearning makes rule sets for it but puts none to use."""

    def put(self, request: Request, project_id: int, layer_id: int) -> Response:
        promotion.pin(self.layer, self.user)
        return Response(status=204)

    def delete(self, request: Request, project_id: int, layer_id: int) -> Response:
        promotion.unpin(self.layer)
        return Response(status=204)


class LayerRollback(_LayerView):
    """Returns the layer to its previous rule set, and pins it."""

    @_STARTS_A_JOB
    def post(self, request: Request, project_id: int, layer_id: int) -> Response:
        return _started(promotion.roll_back(self.layer, self.user))


class ScoringSerializer(serializers.ModelSerializer[Scoring]):
    rule_set = serializers.IntegerField(source="rule_set.number")

    class Meta:
        model = Scoring
        fields = ["rule_set", "sentences", "score", "job"]


class LayerScorings(_LayerView, generics.ListAPIView[Any]):
    """Each rule set's latest held-out score on a layer. Posting scores them again, on the same sentences."""

    writing = Action.CURATE
    queryset = Scoring.objects.none()
    serializer_class = ScoringSerializer

    def get_queryset(self) -> QuerySet[Scoring]:
        return (
            self.layer.scorings.select_related("rule_set")
            .defer("rule_set__text")
            .order_by("-rule_set__number")
        )

    @_STARTS_A_JOB
    def post(self, request: Request, project_id: int, layer_id: int) -> Response:
        return _started(start_scoring(self.layer, self.user))


@extend_schema(tags=["rules"])
class CorpusLayerScores(ProjectView):
    """The last scores of a corpus's layers on the same held-out sentences. Posting scores them again."""

    writing = Action.CURATE

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, project_id: int, corpus_id: int) -> Response:
        scores = promotion.scores_by_layer(get_object_or_404(self.project.corpora, pk=corpus_id))
        return Response({"result": scores.result, "outdated": scores.outdated})

    @_STARTS_A_JOB
    def post(self, request: Request, project_id: int, corpus_id: int) -> Response:
        return _started(start_layer_scoring(get_object_or_404(self.project.corpora, pk=corpus_id), self.user))


class RuleChangeSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(["added", "changed", "removed"])
    old = serializers.CharField(source="old.code", allow_null=True)
    new = serializers.CharField(source="new.code", allow_null=True)


class FactDiffSerializer(serializers.Serializer[Any]):
    layer = LayerField()


class RuleSetDiff(RuleSetView):
    """How a rule set differs from another. Posting starts a job that compares their facts on a layer."""

    writing = Action.CURATE

    @extend_schema(responses=RuleChangeSerializer(many=True))
    def get(self, request: Request, project_id: int, number: int, other: int) -> Response:
        changes = rule_changes(text_of(self._other()), text_of(self.get_object()))
        return self.paged(changes, RuleChangeSerializer)

    @extend_schema(request=FactDiffSerializer, responses={202: JobSerializer})
    def post(self, request: Request, project_id: int, number: int, other: int) -> Response:
        layer = self.validated(request.data, FactDiffSerializer)["layer"]
        return _started(start_fact_diff(layer, self._other(), self.get_object(), self.user))

    def _other(self) -> RuleSet:
        return get_object_or_404(self.project.rule_sets, number=self.kwargs["other"])
