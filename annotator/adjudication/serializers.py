"""The bodies of the adjudication API."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from annotator.adjudication.disputes import Dispute
from annotator.models import Task
from annotator.review.content import MAX_ITEMS, FactsField, FramesField
from annotator.review.drafts import MAX_VERSION
from annotator.review.provenance import MlfGoldSerializer, RolesGoldSerializer
from annotator.scheme.active import active_scheme
from treebank.merging import SENSE, Label


class DisputeQuerySerializer(serializers.Serializer[Any]):
    task = serializers.ChoiceField(Task.choices, required=False)
    corpus = serializers.IntegerField(min_value=1, max_value=MAX_VERSION, required=False)


class ListedDisputeSerializer(serializers.Serializer[Dispute]):
    sentence = serializers.IntegerField(source="round.sentence_id")
    corpus = serializers.IntegerField(source="round.sentence.corpus_id")
    text = serializers.CharField(source="round.sentence")
    task = serializers.ChoiceField(Task.choices, source="round.task")
    assisted = serializers.BooleanField(source="round.assisted")
    annotators = serializers.ListField(child=serializers.CharField())
    difference_count = serializers.SerializerMethodField()
    page = serializers.CharField()

    def get_difference_count(self, dispute: Dispute) -> int:
        return len(dispute.merged.differences)


class LabelSerializer(serializers.Serializer[Label]):
    predicate = serializers.IntegerField()
    token = serializers.IntegerField(help_text=f"The argument, or {SENSE} for the predicate itself.")
    name = serializers.SerializerMethodField(help_text="The role, or the sense.")

    def get_name(self, label: Label) -> str:
        return label.name if label.token == SENSE else active_scheme().role_label(label.name)


class AlternativeSerializer(serializers.Serializer[Any]):
    annotators = serializers.ListField(child=serializers.CharField(), help_text="Who has it.")


class MlfAlternativeSerializer(AlternativeSerializer):
    claims = FactsField(help_text="Empty if they have nothing here.")


class RolesAlternativeSerializer(AlternativeSerializer):
    claims = LabelSerializer(many=True, help_text="Empty if they have nothing here.")


class MlfDifferenceSerializer(serializers.Serializer[Any]):
    alternatives = MlfAlternativeSerializer(many=True)


class RolesDifferenceSerializer(serializers.Serializer[Any]):
    alternatives = RolesAlternativeSerializer(many=True)


@extend_schema_field({"type": "integer", "nullable": True, "description": "The next sentence in dispute."})
class NextDisputeField(serializers.ReadOnlyField):
    def get_attribute(self, instance: Any) -> Any:
        return self.context["next"]


class DisputeSerializer(serializers.Serializer[Dispute]):
    version = serializers.IntegerField(help_text="Send it back with the decision.")
    annotators = serializers.ListField(child=serializers.CharField())
    page = serializers.CharField()
    next = NextDisputeField()


class MlfDisputeSerializer(DisputeSerializer):
    agreed = FactsField(help_text="What all of them have.")
    differences = MlfDifferenceSerializer(many=True)


class RolesDisputeSerializer(DisputeSerializer):
    agreed = FramesField(help_text="What all of them have. A sense that they differ on is empty.")
    differences = RolesDifferenceSerializer(many=True)


DISPUTES: dict[str, type[DisputeSerializer]] = {
    Task.MLF: MlfDisputeSerializer,
    Task.ROLES: RolesDisputeSerializer,
}


class DecisionSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(min_value=0, max_value=MAX_VERSION, write_only=True)
    next = NextDisputeField()


class MlfDecisionSerializer(DecisionSerializer):
    content = FactsField(max_length=MAX_ITEMS, write_only=True, help_text="The whole MLF.")
    gold = MlfGoldSerializer(read_only=True)


class RolesDecisionSerializer(DecisionSerializer):
    content = FramesField(max_length=MAX_ITEMS, write_only=True, help_text="All the frames.")
    gold = RolesGoldSerializer(read_only=True)
