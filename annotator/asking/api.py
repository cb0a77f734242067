from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.fields import CorpusField
from annotator.asking.asking import MOST_EXAMINED, RESULTS_A_PAGE, Asked, Missing, Result, ask
from annotator.search.fact_search import Scope
from mlf.asking.answers import Answer
from mlf.asking.questions import LANGUAGES
from mlf.patterns.goals import MAX_CHARACTERS
from projects.api import ProjectView
from projects.models import Project


class QuestionSerializer(serializers.Serializer[Any]):
    question = serializers.CharField(
        max_length=MAX_CHARACTERS, help_text="Facts with variables or, with spaCy, German or English words."
    )
    language = serializers.ChoiceField(
        list(LANGUAGES.items()), default="", allow_blank=True, help_text="By default, told from the words."
    )
    corpus = CorpusField(default=None, allow_null=True)
    gold_only = serializers.BooleanField(default=False, help_text="Leave out sentences that have no gold.")
    page = serializers.IntegerField(min_value=1, max_value=MOST_EXAMINED // RESULTS_A_PAGE, default=1)


def ask_as_wanted(project: Project, wanted: dict[str, Any]) -> Asked:
    scope = Scope(project, wanted["corpus"], wanted["gold_only"])
    return ask(scope, wanted["question"], wanted["language"], wanted["page"])


class ExtractedAnswerSerializer(serializers.Serializer[Answer]):
    variable = serializers.CharField()
    tokens = serializers.ListField(child=serializers.IntegerField(), help_text="Numbered from 1.")
    text = serializers.CharField()


class MissingFactSerializer(serializers.Serializer[Missing]):
    fact = serializers.CharField(help_text="The part of the pattern that the sentence does not meet.")
    text = serializers.CharField()


class AnsweringSentenceSerializer(serializers.Serializer[Result]):
    id = serializers.IntegerField(source="sentence.key")
    url = serializers.CharField(help_text="Of its review page.")
    corpus = serializers.IntegerField(source="sentence.corpus.pk")
    number = serializers.IntegerField(source="sentence.number")
    forms = serializers.ListField(child=serializers.CharField(), source="sentence.words.forms")
    gold = serializers.BooleanField(source="sentence.is_gold", help_text="Else the facts are suggested.")
    answers = ExtractedAnswerSerializer(many=True, source="reply.answers")
    evidence = serializers.ListField(
        child=serializers.IntegerField(), source="reply.evidence", help_text="The other tokens that matched."
    )
    negated = serializers.BooleanField(source="reply.negated")
    is_question = serializers.BooleanField(help_text="The sentence itself only asks.")
    missing = MissingFactSerializer(many=True, help_text="Empty for a whole match.")


class AskedSerializer(serializers.Serializer[Asked]):
    pattern = serializers.CharField(help_text="How the question was understood. It can be asked itself.")
    variables = serializers.ListField(child=serializers.CharField(), help_text="Those asked for.")
    other_readings = serializers.ListField(child=serializers.CharField())
    pipeline = serializers.CharField(help_text="The spaCy pipeline that parsed it, if it was in words.")
    results = AnsweringSentenceSerializer(many=True, help_text="Whole matches first.")
    has_next = serializers.BooleanField()
    complete = serializers.BooleanField(help_text="False if the search gave up before the last sentence.")


class AskView(ProjectView):
    """The sentences whose facts answer a question."""

    serializer_class = AskedSerializer
    pagination_class = None

    @extend_schema(tags=["corpora"], operation_id="projects_ask", parameters=[QuestionSerializer])
    def get(self, request: Request, project_id: int) -> Response:
        wanted = self.validated(request.query_params, QuestionSerializer)
        return Response(self.get_serializer(ask_as_wanted(self.project, wanted)).data)
