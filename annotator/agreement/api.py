"""The API for agreement. It is for curators, as it tells of work that is still in dispute."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.agreement import reports
from annotator.agreement.cases import Case, Statement, occurrences_of
from annotator.api.fields import CorpusField
from annotator.models import Round
from projects.api import ProjectView
from projects.permissions import Action


class AgreementFiguresSerializer(serializers.Serializer[reports.Figures]):
    """A figure is null where it is undefined. The last four are for roles."""

    rounds = serializers.IntegerField()
    identical = serializers.IntegerField(help_text="The rounds without any difference.")
    f1 = serializers.FloatField(allow_null=True, help_text="Of whole facts, or of labelled arguments.")
    identification_f1 = serializers.FloatField(
        allow_null=True, help_text="Of arguments, whatever their role."
    )
    shared_arguments = serializers.IntegerField(allow_null=True, help_text="What kappa and alpha rest on.")
    kappa = serializers.FloatField(allow_null=True)
    alpha = serializers.FloatField(allow_null=True)


class TypeAgreementSerializer(serializers.Serializer[reports.TypeFigures]):
    name = serializers.CharField(help_text="A fact type or a role.")
    marked = serializers.IntegerField(help_text="By either person, summed over the pairs.")
    f1 = serializers.FloatField()


class PairAgreementSerializer(serializers.Serializer[reports.PairFigures]):
    people = serializers.ListField(child=serializers.CharField())
    figures = AgreementFiguresSerializer()


class DisagreementSerializer(serializers.Serializer[reports.Disagreement]):
    key = serializers.CharField(help_text="Ask for its cases with this.")
    title = serializers.CharField()
    count = serializers.IntegerField()
    sentences = serializers.IntegerField()


class AgreementReportSerializer(serializers.Serializer[reports.Report]):
    overall = AgreementFiguresSerializer()
    by_type = TypeAgreementSerializer(many=True)
    by_pair = PairAgreementSerializer(many=True)
    disagreements = DisagreementSerializer(many=True, help_text="The commonest first.")


class AgreementSerializer(serializers.Serializer[reports.Agreement]):
    assisted = AgreementReportSerializer(allow_null=True, help_text="The full rounds with suggestions.")
    unassisted = AgreementReportSerializer(allow_null=True, help_text="Those without.")


class AgreementQuerySerializer(serializers.Serializer[Any]):
    corpus = CorpusField(default=None, allow_null=True, help_text="Without it, all corpora count.")

    def validate(self, wanted: dict[str, Any]) -> dict[str, Any]:
        corpus = wanted.pop("corpus")
        return wanted | {"corpora": [corpus] if corpus else []}


class CaseQuerySerializer(AgreementQuerySerializer):
    key = serializers.CharField(help_text="That of a disagreement in the report.")
    assisted = serializers.BooleanField(default=True)


class CaseStatementSerializer(serializers.Serializer[Statement]):
    person = serializers.CharField()
    words = serializers.CharField(help_text="Empty where the person marked nothing.")


class DisagreementCaseSerializer(serializers.Serializer[Case]):
    sentence = serializers.IntegerField(source="sentence.pk")
    text = serializers.CharField(source="sentence")
    state = serializers.CharField(help_text="That of the round: `disputed`, `agreed` or `decided`.")
    tokens = serializers.ListField(child=serializers.IntegerField(), help_text="The words concerned.")
    statements = CaseStatementSerializer(many=True)


class AgreementView(ProjectView):
    reading = Action.CURATE
    serializer_class = AgreementSerializer

    @extend_schema(parameters=[AgreementQuerySerializer])
    def get(self, request: Request, project_id: int, task: str) -> Response:
        """How far people agree in the full rounds of the task, `mlf` or `roles`."""
        wanted = self.validated(request.query_params, AgreementQuerySerializer)
        return Response(self.get_serializer(reports.agreement_of(self.project, task, **wanted)).data)


class CasesView(ProjectView):
    reading = Action.CURATE
    queryset = Round.objects.none()
    serializer_class = DisagreementCaseSerializer

    @extend_schema(parameters=[CaseQuerySerializer], responses=serializer_class(many=True))
    def get(self, request: Request, project_id: int, task: str) -> Response:
        """The sentences in which a disagreement occurs, with what each person said."""
        found = occurrences_of(
            self.project, task, **self.validated(request.query_params, CaseQuerySerializer)
        )
        return self.paged(found.sentences, shown=found.cases)
