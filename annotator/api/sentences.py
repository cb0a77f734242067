from typing import Any

from django.http import QueryDict
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.models import Gold, Split
from annotator.search import paging
from annotator.search.conditions import Match
from annotator.search.finding import Result, find, results
from annotator.search.parameters import StretchSerializer, search_of
from projects.api import ProjectView

_ROUND = "`open` or `disputed` while several people are at work on it."


class SearchMatchSerializer(serializers.Serializer[Match]):
    condition = serializers.CharField(help_text="`word`, `lemma`, `tree`, `facts` or `role`.")
    tokens = serializers.ListField(child=serializers.IntegerField(), help_text="Counted from 1.")
    variables = serializers.DictField(
        child=serializers.ListField(child=serializers.IntegerField()), help_text="The tokens of each."
    )
    text = serializers.CharField(help_text="The matched nodes, facts or argument.")
    suggested = serializers.BooleanField(help_text="Whether it is in a suggestion, for lack of gold.")


class SentenceRowSerializer(serializers.Serializer[Result]):
    id = serializers.IntegerField(source="sentence.pk")
    url = serializers.CharField(help_text="Of its review page.")
    corpus = serializers.IntegerField(source="sentence.corpus_id")
    number = serializers.IntegerField(source="sentence.number")
    file = serializers.CharField(source="sentence.file")
    name = serializers.CharField(source="sentence.name")
    document = serializers.CharField(source="sentence.document")
    split = serializers.ChoiceField(Split.choices, source="sentence.split")
    forms = serializers.ListField(child=serializers.CharField(), source="sentence.forms")
    mlf_gold = serializers.ChoiceField(Gold.Origin.choices, allow_null=True, source="origins.mlf")
    roles_gold = serializers.ChoiceField(Gold.Origin.choices, allow_null=True, source="origins.roles")
    mlf_round = serializers.CharField(allow_null=True, source="rounds.mlf", help_text=_ROUND)
    roles_round = serializers.CharField(allow_null=True, source="rounds.roles", help_text=_ROUND)
    annotator = serializers.CharField(allow_null=True, help_text="Who saved the task's gold.")
    changed_at = serializers.DateTimeField(allow_null=True)
    confidence = serializers.FloatField(allow_null=True, help_text="The lowest in the task's suggestion.")
    flagged = serializers.SerializerMethodField()
    highlights = serializers.ListField(
        child=serializers.IntegerField(), help_text="The tokens of all matches."
    )
    matches = SearchMatchSerializer(many=True)

    def get_flagged(self, row: Result) -> bool:
        return bool(row.flags)


class FoundSentencesSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField(help_text="Of the sentences found from `start` to `stop`.")
    next = serializers.URLField(allow_null=True, help_text="The next page, or where the search goes on.")
    previous = serializers.URLField(allow_null=True)
    complete = serializers.BooleanField(help_text="False if time ran out before the last sentence.")
    start = serializers.IntegerField(help_text="How many sentences were passed over.")
    stop = serializers.IntegerField(help_text="How many were passed over or searched.")
    total = serializers.IntegerField(help_text="How many there are to search.")
    too_costly = serializers.ListField(
        child=serializers.IntegerField(), help_text="Sentences left out for having too many ways to match."
    )
    results = SentenceRowSerializer(many=True)


class SentenceList(ProjectView):
    """The sentences that pass every filter and pattern, with their matches. Follow `next` for all of them."""

    serializer_class = FoundSentencesSerializer

    @extend_schema(
        tags=["corpora"],
        operation_id="projects_sentences_list",
        parameters=[StretchSerializer, OpenApiParameter("page", int)],
    )
    def get(self, request: Request, project_id: int) -> Response:
        query = request.query_params
        search = search_of(self.project, self.user, self.validated(query, StretchSerializer))
        found = find(search)
        pagination = PageNumberPagination()
        keys: list[int] = pagination.paginate_queryset(found.keys, request) or []  # type: ignore[arg-type]
        page = pagination.page
        assert page is not None

        def to_page(number: int) -> QueryDict:
            pinned = paging.pinned(query, found, bool(search.conditions))
            pinned["page"] = str(number)
            return pinned

        following = to_page(page.number + 1) if page.has_next() else paging.onward(query, found)
        links = {"next": following, "previous": to_page(page.number - 1) if page.has_previous() else None}
        answer = vars(found) | {
            "count": page.paginator.count,
            "complete": found.is_complete,
            "results": results(search, keys),
            **{name: to and request.build_absolute_uri(f"?{to.urlencode()}") for name, to in links.items()},
        }
        return Response(self.get_serializer(answer).data)
