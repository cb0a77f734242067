from typing import Any

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.http import QueryDict
from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema_field
from rest_framework import serializers

from annotator.api.fields import CorpusField
from annotator.models import Assignment, Plan, Task
from annotator.models.team import MOST_ANNOTATORS
from annotator.review.serializers import MlfReviewSerializer, RolesReviewSerializer
from annotator.search.paging import with_corpus_name
from projects.models import Project

MAX_PASSED_OVER = 100
MAX_KEY = 2**53
MAX_NUMBER = 2**31 - 1
MAX_PEOPLE = 100
MAX_SEARCH = 10_000


class NextQuerySerializer(serializers.Serializer[Any]):
    after = serializers.IntegerField(
        min_value=1,
        max_value=MAX_KEY,
        default=None,
        allow_null=True,
        help_text="The id of the sentence that you have open or have just done.",
    )
    without = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=MAX_KEY),
        max_length=MAX_PASSED_OVER,
        default=list,
        help_text="The ids of sentences whose saves are still on their way.",
    )
    review = serializers.BooleanField(default=False, help_text="Send the sentence itself too.")


@extend_schema_field(
    PolymorphicProxySerializer("AnyReview", [MlfReviewSerializer, RolesReviewSerializer], None, many=False)
)
class ReviewField(serializers.JSONField):
    """As reading the sentence for the task gives it."""


class NextSentenceSerializer(serializers.Serializer[Any]):
    sentence = serializers.IntegerField(allow_null=True, help_text="Null when nothing is waiting for you.")
    taken = serializers.BooleanField(help_text="Others hold the sentence `after`, or it is assigned to them.")
    review = ReviewField(allow_null=True)


class PlanSerializer(serializers.Serializer[Plan]):
    order = serializers.ChoiceField(Plan.Order.choices, required=False)
    double_share = serializers.IntegerField(
        min_value=0, max_value=100, required=False, help_text="The percentage that several people annotate."
    )
    annotators = serializers.IntegerField(
        min_value=2, max_value=MOST_ANNOTATORS, required=False, help_text="How many people that is."
    )
    unassisted_share = serializers.IntegerField(
        min_value=0, max_value=100, required=False, help_text="The percentage of those without suggestions."
    )


@extend_schema_field(str)
class PersonField(serializers.SlugRelatedField[User]):
    default_error_messages = {"does_not_exist": "This project has no member {value}."}

    def get_queryset(self) -> QuerySet[User]:
        members = self.context["project"].memberships.values("user")
        return User.objects.filter(Q(pk__in=members) | Q(is_superuser=True))

    def to_internal_value(self, data: Any) -> User:
        return super().to_internal_value(serializers.CharField().run_validation(data))


class NewAssignmentSerializer(serializers.Serializer[Any]):
    people = serializers.ListField(
        child=PersonField(slug_field="username"),
        allow_empty=False,
        max_length=MAX_PEOPLE,
        help_text="Usernames.",
        error_messages={"empty": "Choose at least one person."},
    )
    task = serializers.ChoiceField(Task.choices, default=Task.MLF)
    corpus = CorpusField(required=False)
    first = serializers.IntegerField(
        min_value=1, max_value=MAX_NUMBER, required=False, help_text="The number of a sentence of the corpus."
    )
    last = serializers.IntegerField(min_value=1, max_value=MAX_NUMBER, required=False)
    search = serializers.CharField(
        max_length=MAX_SEARCH,
        required=False,
        help_text="In place of a corpus: a query string of the sentence list, such as `word=play`.",
    )

    def validate(self, wanted: dict[str, Any]) -> dict[str, Any]:
        if ("corpus" in wanted) == ("search" in wanted):
            raise serializers.ValidationError("Name either a corpus or a search.")
        if "search" in wanted and wanted.keys() & {"first", "last"}:
            raise serializers.ValidationError("A range belongs to a corpus, not to a search.")
        if wanted.get("first", 1) > wanted.get("last", MAX_NUMBER):
            raise serializers.ValidationError("The first sentence comes after the last.")
        return wanted


class AssignmentSerializer(serializers.Serializer[Assignment]):
    id = serializers.IntegerField()
    assignee = serializers.CharField()
    corpus = serializers.IntegerField(source="corpus_id")
    task = serializers.ChoiceField(Task.choices)
    title = serializers.CharField()
    created_at = serializers.DateTimeField()
    size = serializers.IntegerField(help_text="How many sentences it has.")
    saved = serializers.IntegerField(help_text="How many of them the assignee has saved.")
    waiting = serializers.IntegerField(help_text="How many of them still need the assignee.")


class AssignedSerializer(serializers.Serializer[Any]):
    assignments = AssignmentSerializer(many=True, help_text="One for each person and corpus.")
    page = serializers.CharField()


def described(project: Project, search: QueryDict) -> str:
    """A search in words, without the parameters that only arrange its results."""
    asked = with_corpus_name(search.items(), project.corpora.all())
    chosen = (f"{name} {value}" for name, value in asked if value and name not in ("page", "sort"))
    return ", ".join(chosen) or "everything"


class WorkloadSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    mlf = serializers.IntegerField(help_text="How many sentences they have saved an MLF for.")
    roles = serializers.IntegerField()
    waiting = serializers.IntegerField(help_text="The sum over their assignments.")
    holding = serializers.IntegerField(help_text="How many sentences they have a live claim on.")


class RequeueSerializer(serializers.Serializer[Any]):
    type = serializers.CharField(max_length=200, write_only=True, help_text="The name of a fact type.")
    queued = serializers.IntegerField(read_only=True, help_text="How many sentences' gold does not cover it.")
    page = serializers.CharField(read_only=True, help_text="The overview, which now leads to them.")
