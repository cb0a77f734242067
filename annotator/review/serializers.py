"""The bodies of the review API. The two tasks differ only in their content: facts, or frames."""

from typing import Any

from rest_framework import serializers

from annotator.models import Revision, SuggestionSet, Task
from annotator.review.content import MAX_ITEMS, FactsField, FramesField, StoredFactsField, StoredFramesField
from annotator.review.drafts import (
    MAX_KEY,
    MAX_VERSION,
    MlfDraftSerializer,
    ReplacingSerializer,
    RolesDraftSerializer,
)
from annotator.review.flags import FlagSerializer
from annotator.review.rolesets import RolesetSerializer
from annotator.review.sentences import ReviewedCorpusSerializer, ReviewedSentenceSerializer
from annotator.review.state import Review, Suggested
from annotator.scheme.fields import TypeField

MAX_TYPED = 20_000
MAX_PASSED_OVER = 100


class RevisionSerializer(serializers.Serializer[Revision]):
    id = serializers.IntegerField()
    annotator = serializers.CharField(
        source="annotation.annotator", allow_null=True, help_text="Null if imported."
    )
    created_at = serializers.DateTimeField()


class MlfRevisionSerializer(RevisionSerializer):
    content = StoredFactsField()
    covers = serializers.ListField(child=TypeField(), help_text="The fact types that it speaks for.")


class RolesRevisionSerializer(RevisionSerializer):
    content = StoredFramesField()


class SuggestionSerializer(serializers.Serializer[Suggested]):
    suggestion_set = serializers.IntegerField(source="suggestion_set.pk")
    source = serializers.CharField(source="suggestion_set.source")  # type: ignore[assignment]


class FactConfidenceSerializer(serializers.Serializer[Any]):
    type = TypeField()
    tokens = serializers.ListField(child=serializers.IntegerField(), help_text="0 for an unsaid argument.")
    probability = serializers.FloatField()


class MlfSuggestionSerializer(SuggestionSerializer):
    content = FactsField()
    confidence = FactConfidenceSerializer(source="fact_confidence", many=True)


class RoleConfidenceSerializer(serializers.Serializer[Any]):
    predicate = serializers.IntegerField()
    token = serializers.IntegerField()
    probability = serializers.FloatField()


class RolesSuggestionSerializer(SuggestionSerializer):
    content = FramesField()
    confidence = RoleConfidenceSerializer(source="role_confidence", many=True)


class ReviewSerializer(serializers.Serializer[Review]):
    task = serializers.ChoiceField(Task.choices)
    pages = serializers.DictField(child=serializers.CharField(), help_text="The review page of each task.")
    corpus = ReviewedCorpusSerializer(source="sentence.corpus")
    sentence = ReviewedSentenceSerializer(source="*")
    version = serializers.IntegerField(help_text="Send it back with a save.")
    flags = FlagSerializer(many=True, help_text="The open ones.")


class MlfReviewSerializer(ReviewSerializer):
    start = FactsField(help_text="The gold, with suggested facts of the types that it does not cover.")
    gold = MlfRevisionSerializer(source="gold.revision", allow_null=True)
    drafts = MlfDraftSerializer(many=True, help_text="Your own, oldest first.")
    suggestion = MlfSuggestionSerializer(allow_null=True)
    frames = FramesField(help_text="The sentence's roles.")
    seeds = FactsField(help_text="An event for each frame with core arguments.")


class RolesReviewSerializer(ReviewSerializer):
    start = FramesField(help_text="The gold, else the suggestion, else the frames that the file gave.")
    gold = RolesRevisionSerializer(source="gold.revision", allow_null=True)
    drafts = RolesDraftSerializer(many=True, help_text="Your own, oldest first.")
    suggestion = RolesSuggestionSerializer(allow_null=True)
    rolesets = RolesetSerializer(many=True, help_text="What the frames files say of its words and senses.")


REVIEWS: dict[str, type[ReviewSerializer]] = {
    Task.MLF: MlfReviewSerializer,
    Task.ROLES: RolesReviewSerializer,
}


class SaveSerializer(ReplacingSerializer):
    key = serializers.SlugField(
        max_length=MAX_KEY, default="", help_text="If the save is stale, it is kept as a draft with this key."
    )
    version = serializers.IntegerField(
        min_value=0, max_value=MAX_VERSION, help_text="The version that this save builds on."
    )
    suggestion_set = serializers.IntegerField(
        min_value=1, allow_null=True, default=None, help_text="The one that the person was shown."
    )

    def validate_suggestion_set(self, key: int | None) -> SuggestionSet | None:
        if key is None:
            return None
        sets = SuggestionSet.objects.filter(layer__corpus=self.context["corpus"], task=self.context["task"])
        if found := sets.filter(pk=key).first():
            return found
        raise serializers.ValidationError("This corpus has no such suggestions for this task.")


class MlfSaveSerializer(SaveSerializer):
    content = FactsField(max_length=MAX_ITEMS)
    types = serializers.ListField(
        child=TypeField(),
        max_length=MAX_ITEMS,
        required=False,
        help_text="The fact types that the person was offered. One added since is not taken as covered.",
    )


class RolesSaveSerializer(SaveSerializer):
    content = FramesField(max_length=MAX_ITEMS)


class MlfConflictSerializer(serializers.Serializer[Any]):
    detail = serializers.CharField()
    current = MlfReviewSerializer()


class RolesConflictSerializer(serializers.Serializer[Any]):
    detail = serializers.CharField()
    current = RolesReviewSerializer()


class NextQuerySerializer(serializers.Serializer[Any]):
    after = serializers.IntegerField(
        min_value=1, required=False, help_text="The id of the sentence just done."
    )
    without = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=MAX_VERSION),
        max_length=MAX_PASSED_OVER,
        default=list,
        help_text="The ids of sentences to pass over.",
    )


class NextSentenceSerializer(serializers.Serializer[Any]):
    sentence = serializers.IntegerField(allow_null=True, help_text="Null when no other sentence is waiting.")


class TypedFactsSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=MAX_TYPED, write_only=True, help_text="One fact a line.")
    facts = FactsField(read_only=True)
