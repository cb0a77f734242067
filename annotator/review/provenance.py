"""Gold as the API gives it: who made it, from which suggestion, and when."""

from typing import Any

from rest_framework import serializers

from annotator.models import Entry, Gold, Revision
from annotator.review.content import StoredFactsField, StoredFramesField
from annotator.scheme.fields import TypeField


def revisions_behind(gold: Gold) -> list[Revision]:
    """The gold's own revision, after the other entries of its round if those agreed on it."""
    if gold.origin != Gold.Origin.AGREED:
        return [gold.revision]
    entries = Entry.objects.filter(round__sentence=gold.sentence_id, round__task=gold.task)
    others = entries.exclude(annotator=gold.revision.annotation.annotator_id).select_related(
        "revision__annotation__annotator", "revision__suggestion_set"
    )
    return [*(entry.revision for entry in others), gold.revision]


class RevisionSerializer(serializers.Serializer[Revision]):
    id = serializers.IntegerField()
    annotator = serializers.CharField(
        source="annotation.annotator", allow_null=True, help_text="Null if imported."
    )
    created_at = serializers.DateTimeField()
    suggestion_set = serializers.IntegerField(source="suggestion_set_id", allow_null=True)
    suggested_by = serializers.CharField(
        source="suggestion_set.source", allow_null=True, help_text="The rules or model that the person saw."
    )


class MlfRevisionSerializer(RevisionSerializer):
    content = StoredFactsField()
    covers = serializers.ListField(child=TypeField(), help_text="The fact types that it speaks for.")


class RolesRevisionSerializer(RevisionSerializer):
    content = StoredFramesField()


class GoldSerializer(RevisionSerializer):
    origin = serializers.ChoiceField(Gold.Origin.choices, read_only=True)
    made_by = RevisionSerializer(many=True, read_only=True, help_text="For agreed gold, all who agreed.")

    def to_representation(self, instance: Any) -> dict[str, Any]:
        made_by = self.fields["made_by"].to_representation(revisions_behind(instance))
        return {**super().to_representation(instance.revision), "origin": instance.origin, "made_by": made_by}


class MlfGoldSerializer(GoldSerializer, MlfRevisionSerializer):
    pass


class RolesGoldSerializer(GoldSerializer, RolesRevisionSerializer):
    pass
