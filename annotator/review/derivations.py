"""Why a fact was suggested: its rule, the nodes that the rule matched, and the weights that counted."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import reverse
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.models import Sentence, SuggestionSet, Task
from annotator.reading import parsed_sentence, setup_of
from annotator.review.content import FactSerializer
from annotator.review.state import sentence_or_404
from annotator.review.withholding import refuse_if_withheld
from annotator.rule_sets import interpreter_of
from annotator.scheme.active import active_scheme
from mlf.rules import Derivation, render_rule
from mlf.rules.reasons import Reason
from mlf.rules.rendering import render_conditions
from mlf.rules.syntax import Weighted
from projects.api import ProjectView
from treebank.errors import WorkbenchError


class WhyQuerySerializer(serializers.Serializer[Any]):
    suggestion_set = serializers.IntegerField(
        min_value=1, default=None, help_text="The one that the person was shown; by default the one in use."
    )


def suggestions_asked_about(sentence: Sentence, task: str, key: int | None) -> SuggestionSet | None:
    refuse_if_withheld(sentence, task)
    if key is None:
        return setup_of(sentence.corpus_id, task).suggestion_set
    return get_object_or_404(SuggestionSet, pk=key, task=task, layer__corpus=sentence.corpus_id)


def _explained(
    suggestions: SuggestionSet | None, sentence: Sentence
) -> list[tuple[Derivation, list[Reason]]]:
    # A sentence on which a rule is refused has no suggestions to explain.
    with suppress(WorkbenchError):
        if suggestions and suggestions.rule_set:
            tree = parsed_sentence(suggestions.layer_id, sentence)
            return interpreter_of(suggestions.rule_set).explain(tree)
    return []


class WeightedSerializer(serializers.Serializer[Weighted]):
    weight = serializers.FloatField()
    conditions = serializers.SerializerMethodField()

    def get_conditions(self, part: Weighted | Reason) -> str:
        return render_conditions(part.conditions)


class ReasonSerializer(WeightedSerializer):
    kind = serializers.CharField(help_text="`rule`, `choice` or `score`.")
    name = serializers.CharField()
    nodes = serializers.DictField(child=serializers.IntegerField())
    held = WeightedSerializer(many=True, help_text="The weighted conditions that hold, the heaviest first.")
    total = serializers.FloatField()


class DerivationSerializer(serializers.Serializer[Derivation]):
    fact = FactSerializer()
    rule = serializers.SerializerMethodField(help_text="Without its weighted conditions.")
    page = serializers.SerializerMethodField(help_text="The page of the rule.")
    nodes = serializers.DictField(
        child=serializers.IntegerField(), help_text="The node of the tree that each variable matched."
    )
    score = serializers.FloatField()
    reasons = serializers.SerializerMethodField(help_text="The parts of the score.")

    @extend_schema_field(ReasonSerializer(many=True))
    def get_reasons(self, derivation: Derivation) -> Any:
        return ReasonSerializer(self.context["reasons"][derivation.fact.key], many=True).data

    def get_rule(self, derivation: Derivation) -> str:
        return render_rule(replace(derivation.rule, weighted=()), self.context["inventory"])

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
        explained = _explained(suggestions, sentence)
        context = {
            "reasons": {derivation.fact.key: reasons for derivation, reasons in explained},
            "inventory": active_scheme().known_types,
            "rule_set": stored,
            "rules": interpreter_of(stored).rule_set.rules if stored else (),
        }
        answer = {
            "rule_set": stored,
            "derivations": [derivation for derivation, _ in explained],
        }
        return Response(DerivationsSerializer(answer, context=context).data)
