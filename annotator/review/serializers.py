"""The bodies of the review API. The two tasks differ only in their content: facts, or frames."""

from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from annotator.discussions.serializers import OpenFlagSerializer
from annotator.models import Corpus, Round, SuggestionSet, Task
from annotator.review.content import MAX_ITEMS, FactsField, FramesField
from annotator.review.drafts import (
    MAX_KEY,
    MAX_VERSION,
    MlfDraftSerializer,
    ReplacingSerializer,
    RolesDraftSerializer,
)
from annotator.review.provenance import (
    MlfGoldSerializer,
    MlfRevisionSerializer,
    RolesGoldSerializer,
    RolesRevisionSerializer,
)
from annotator.review.rolesets import RolesetSerializer
from annotator.review.sentences import ReviewedCorpusSerializer, ReviewedSentenceSerializer
from annotator.review.state import Review, Saved, Suggested
from annotator.scheme.fields import TypeField
from projects.prepared import first, prepared

MAX_TYPED = 20_000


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


class RoundSerializer(serializers.Serializer[Round]):
    state = serializers.ChoiceField(Round.State.choices)
    size = serializers.IntegerField(help_text="How many people annotate it apart.")
    assisted = serializers.BooleanField(help_text="Whether they are shown suggestions.")


class ReviewSerializer(serializers.Serializer[Review]):
    task = serializers.ChoiceField(Task.choices)
    pages = serializers.DictField(child=serializers.CharField(), help_text="The review page of each task.")
    corpus = ReviewedCorpusSerializer(source="sentence.corpus")
    sentence = ReviewedSentenceSerializer(source="*")
    version = serializers.IntegerField(help_text="Send it back with a save.")
    round = RoundSerializer(allow_null=True, help_text="Null unless several people annotate it.")
    dispute_page = serializers.CharField(help_text="Where a curator decides, if the versions differ.")
    flags = OpenFlagSerializer(many=True, help_text="The open ones.")
    thread_count = serializers.IntegerField(help_text="The open comment threads that you may read.")


class MlfReviewSerializer(ReviewSerializer):
    start = FactsField(help_text="Your entry or the gold, with suggested facts of the types that it lacks.")
    gold = MlfGoldSerializer(allow_null=True)
    entry = MlfRevisionSerializer(allow_null=True, help_text="Your own version, until the round is settled.")
    drafts = MlfDraftSerializer(many=True, help_text="Your own, oldest first.")
    suggestion = MlfSuggestionSerializer(allow_null=True)
    frames = FramesField(help_text="The sentence's roles.")
    seeds = FactsField(help_text="An event for each frame with core arguments.")


class RolesReviewSerializer(ReviewSerializer):
    start = FramesField(help_text="Your entry, the gold, the suggestion, or the frames that the file gave.")
    gold = RolesGoldSerializer(allow_null=True)
    entry = RolesRevisionSerializer(
        allow_null=True, help_text="Your own version, until the round is settled."
    )
    drafts = RolesDraftSerializer(many=True, help_text="Your own, oldest first.")
    suggestion = RolesSuggestionSerializer(allow_null=True)
    rolesets = RolesetSerializer(many=True, help_text="What the frames files say of its words and senses.")


class SavedSerializer(serializers.Serializer[Saved]):
    version = serializers.IntegerField()


class MlfSavedSerializer(SavedSerializer):
    gold = MlfGoldSerializer()
    drafts = MlfDraftSerializer(many=True)


class RolesSavedSerializer(SavedSerializer):
    gold = RolesGoldSerializer()
    drafts = RolesDraftSerializer(many=True)


# Making a serializer's fields takes longer than using them, so each answer is written by the same one.
_REVIEWS: dict[str, ReviewSerializer] = {Task.MLF: MlfReviewSerializer(), Task.ROLES: RolesReviewSerializer()}
_SAVED: dict[str, SavedSerializer] = {Task.MLF: MlfSavedSerializer(), Task.ROLES: RolesSavedSerializer()}


def review_data(review: Review) -> dict[str, Any]:
    return _REVIEWS[review.task].to_representation(review)


def saved_data(saved: Saved) -> dict[str, Any]:
    return _SAVED[saved.task].to_representation(saved)


@prepared
def _suggestion_set(corpus: Corpus, task: str, key: int) -> QuerySet[SuggestionSet]:
    return SuggestionSet.objects.filter(layer__corpus=corpus, task=task, pk=key)


class SaveSerializer(ReplacingSerializer):
    key = serializers.SlugField(
        max_length=MAX_KEY, default="", help_text="A stale or refused save is kept as a draft of this key."
    )
    version = serializers.IntegerField(
        min_value=0, max_value=MAX_VERSION, help_text="The version that this save builds on."
    )
    suggestion_set = serializers.IntegerField(
        min_value=1, allow_null=True, default=None, help_text="The one that the person was shown."
    )
    brief = serializers.BooleanField(
        default=False, help_text="Outside a round, answer only with `version`, `gold` and `drafts`."
    )

    def validate_suggestion_set(self, key: int | None) -> SuggestionSet | None:
        if key is None:
            return None
        if found := first(_suggestion_set(self.context["corpus"], self.context["task"], key)):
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


class TypedFactsSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=MAX_TYPED, write_only=True, help_text="One fact a line.")
    facts = FactsField(read_only=True)
