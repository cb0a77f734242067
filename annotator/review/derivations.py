"""Why a fact was suggested: its rule, and the nodes that the rule matched."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.models import Sentence, SuggestionSet, Task
from annotator.reading import setup_of
from annotator.review.content import FactSerializer
from annotator.review.state import sentence_or_404
from annotator.rule_sets import interpreter_of
from annotator.schemes import inventory_of
from annotator.suggestions import derivations_for
from mlf.rules import Derivation, render_rule
from projects.api import ProjectView


class WhyQuerySerializer(serializers.Serializer[Any]):
    suggestion_set = serializers.IntegerField(
        min_value=1, default=None, help_text="The one that the person was shown; by default the one in use."
    )


def suggestions_asked_about(sentence: Sentence, task: str, key: int | None) -> SuggestionSet | None:
    if key is None:
        return setup_of(sentence.corpus_id, task).suggestion_set
    return get_object_or_404(SuggestionSet, pk=key, task=task, layer__corpus=sentence.corpus_id)


class DerivationSerializer(serializers.Serializer[Derivation]):
    fact = FactSerializer()
    rule = serializers.SerializerMethodField()
    page = serializers.SerializerMethodField(help_text="The page of the rule.")
    nodes = serializers.DictField(
        child=serializers.IntegerField(), help_text="The node of the tree that each variable matched."
    )
    score = serializers.FloatField()

    def get_rule(self, derivation: Derivation) -> str:
        return render_rule(derivation.rule, self.context["inventory"])

    def get_page(self, derivation: Derivation) -> str:
        stored = self.context["rule_set"]
        index = self.context["rules"].index(derivation.rule)
        return reverse("learner:rule", args=[stored.project_id, stored.number, index])


class DerivationsSerializer(serializers.Serializer[Any]):
    rule_set = serializers.CharField(allow_null=True)
    page = serializers.CharField(source="rule_set.get_absolute_url", allow_null=True)
    derivations = DerivationSerializer(many=True)


class DerivationsView(ProjectView):
    serializer_class = DerivationsSerializer

    @extend_schema(parameters=[WhyQuerySerializer])
    def get(self, request: Request, project_id: int, sentence_id: int) -> Response:
        """Each suggested fact with its rule, its matched nodes and its score."""
        sentence = sentence_or_404(self.project, sentence_id)
        key = self.validated(request.query_params, WhyQuerySerializer)["suggestion_set"]
        suggestions = suggestions_asked_about(sentence, Task.MLF, key)
        stored = suggestions.rule_set if suggestions else None
        context = {
            "inventory": inventory_of(self.project),
            "rule_set": stored,
            "rules": interpreter_of(stored).rule_set.rules if stored else (),
        }
        answer = {
            "rule_set": stored,
            "derivations": derivations_for(suggestions, sentence) if suggestions else [],
        }
        return Response(DerivationsSerializer(answer, context=context).data)
