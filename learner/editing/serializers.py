"""What the API for editing rules takes and gives."""

from typing import Any

from django.urls import reverse
from rest_framework import serializers

from annotator.api.fields import CorpusField
from annotator.models import Task
from annotator.review.content import MAX_ITEMS, FactSerializer
from learner.editing.drafts import Base
from learner.editing.folding import FOLDABLE
from learner.editing.previews import Finding

MOST_CHARACTERS = 2_000_000
_LARGEST_KEY = 2**31 - 1


def _whole_number(least: int, **options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=least, max_value=_LARGEST_KEY, **options)


class DraftSerializer(serializers.Serializer[Any]):
    base = _whole_number(
        1, default=None, allow_null=True, help_text="The rule set that the text started from."
    )
    text = serializers.CharField(trim_whitespace=False, allow_blank=True, max_length=MOST_CHARACTERS)

    def validate_base(self, number: int | None) -> Base:
        project = self.context["project"]
        stored = project.rule_sets.filter(number=number).first() if number else None
        if number and not stored:
            raise serializers.ValidationError(f"This project has no rule set {number}.")
        return Base(project, stored)


class DraftCheckSerializer(DraftSerializer):
    line = _whole_number(1, default=1, help_text="The line of the cursor.")
    search = serializers.CharField(default="", allow_blank=True, max_length=200, help_text="In a fold there.")


class DraftOpenSerializer(DraftSerializer):
    kind = serializers.ChoiceField(FOLDABLE, default="rule")
    index = _whole_number(0, help_text="Among those of its kind in the base, from 0.")


class DraftChangesSerializer(DraftSerializer):
    corpus = CorpusField()


class DraftMatchesSerializer(DraftChangesSerializer):
    line = _whole_number(1, help_text="Any line of the rule.")


class DraftSaveSerializer(DraftSerializer):
    name = serializers.CharField(max_length=200)
    corpus = CorpusField(default=None, allow_null=True, help_text="Changed rules are first tried on it.")
    use = serializers.BooleanField(default=False, help_text="Put the new rule set to use for the corpus.")
    only_over_base = serializers.BooleanField(
        default=False, help_text="Refuse `use` unless the base is in use."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["use"] and not attrs["corpus"]:
            raise serializers.ValidationError({"corpus": "Name the corpus that is to use the rules."})
        return attrs


class RuleMatchesQuerySerializer(serializers.Serializer[Any]):
    corpus = CorpusField()
    gold_after = _whole_number(
        0, default=0, help_text="`gold.last` of an earlier answer, to go on from there."
    )
    others_after = _whole_number(0, default=0, help_text="Likewise `others.last`.")


class CorrectionSerializer(serializers.Serializer[Any]):
    content = serializers.ListField(child=FactSerializer(), max_length=MAX_ITEMS, help_text="As corrected.")
    fact = FactSerializer(help_text="One that was added to `content`, or deleted from it.")


class RuleSummarySerializer(serializers.Serializer[Any]):
    index = serializers.IntegerField()
    name = serializers.CharField()
    support = serializers.IntegerField(allow_null=True)
    precision = serializers.FloatField(allow_null=True)
    example = serializers.CharField(default="")


class RuleTextSerializer(RuleSummarySerializer):
    text = serializers.CharField()


class FoldSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField()
    count = serializers.IntegerField(help_text="Of those that have the `search` in their text.")
    first = RuleSummarySerializer(many=True)


class CheckedDraftSerializer(serializers.Serializer[Any]):
    rule_count = serializers.IntegerField()
    edited = serializers.IntegerField(help_text="How many rules are new or changed.")
    adopted = serializers.IntegerField(help_text="How many learned rules will lose their support.")
    rule_line = serializers.IntegerField(allow_null=True, help_text="Where the rule at the cursor begins.")
    fold = FoldSerializer(allow_null=True)


class DraftTextSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    line = serializers.IntegerField(required=False)


class SampleSerializer(serializers.Serializer[Any]):
    seen = serializers.IntegerField(help_text="How many sentences were looked at.")
    total = serializers.IntegerField()
    last = serializers.IntegerField()
    more = serializers.BooleanField()


class FindingSerializer(serializers.Serializer[Finding]):
    sentence = serializers.IntegerField(source="case.key")
    page = serializers.SerializerMethodField()
    forms = serializers.ListField(source="case.sentence.forms", child=serializers.CharField())
    fact = serializers.CharField()
    tokens = serializers.ListField(child=serializers.IntegerField())
    gold = serializers.ListField(child=serializers.CharField(), help_text="What the gold has in its place.")
    change = serializers.CharField(help_text="Of a change: `gained` or `lost`.")

    def get_page(self, finding: Finding) -> str:
        return reverse("annotator:review", args=[self.context["project"].pk, finding.case.key, Task.MLF])


class FindingsSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField()
    first = FindingSerializer(many=True)


class SurveySerializer(serializers.Serializer[Any]):
    gold = SampleSerializer()
    others = SampleSerializer(help_text="The sentences without gold.")


class RuleMatchesSerializer(SurveySerializer):
    right = FindingsSerializer(source="matches.right")
    wrong = FindingsSerializer(source="matches.wrong")
    unjudged = FindingsSerializer(source="matches.unjudged")
    outranked = FindingsSerializer(source="matches.outranked")


class RuleChangesSerializer(SurveySerializer):
    before = serializers.JSONField(source="changes.before.as_json")
    after = serializers.JSONField(source="changes.after.as_json")
    better = FindingsSerializer(source="changes.better")
    worse = FindingsSerializer(source="changes.worse")
    unjudged = FindingsSerializer(source="changes.unjudged")


class ProposedRuleSerializer(RuleChangesSerializer):
    suppresses = serializers.BooleanField()
    rules = serializers.ListField(child=serializers.CharField(), help_text="Those that are new or changed.")
    learned_from = serializers.IntegerField(help_text="How many other gold sentences were heeded.")
    draft = serializers.JSONField(help_text="Post it to `rule-drafts/save/` to keep the rules.")
