from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.fields import CorpusField
from annotator.listing import STATUSES, ListedSentence, Sort, list_sentences, listed
from annotator.models import Gold, Split, Task
from projects.api import ProjectView


class SentenceFilterSerializer(serializers.Serializer[Any]):
    corpus = CorpusField(default=None, allow_null=True)
    task = serializers.ChoiceField(
        Task.choices, default=Task.MLF, help_text="The task that `status`, `annotator` and `sort` are about."
    )
    status = serializers.ChoiceField(STATUSES, default="", allow_blank=True)
    split = serializers.ChoiceField(Split.choices, default="", allow_blank=True)
    annotator = serializers.CharField(
        max_length=150, default="", allow_blank=True, help_text="The username of someone who has saved it."
    )
    flagged = serializers.BooleanField(default=False, help_text="Only sentences with an open flag.")
    word = serializers.CharField(
        max_length=200,
        default="",
        allow_blank=True,
        help_text="Tokens in a row, in any case. `*` at the start or end stands for any letters.",
    )
    sort = serializers.ChoiceField(Sort.choices, default=Sort.ORDER)


class SentenceRowSerializer(serializers.Serializer[ListedSentence]):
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
    annotator = serializers.CharField(allow_null=True, help_text="Who saved the task's gold.")
    changed_at = serializers.DateTimeField(allow_null=True)
    confidence = serializers.FloatField(allow_null=True, help_text="The lowest in the task's suggestion.")
    flagged = serializers.SerializerMethodField()

    def get_flagged(self, row: ListedSentence) -> bool:
        return bool(row.flags)


class SentenceList(ProjectView):
    """Sentences, with the origin of their gold, or null where they have none."""

    serializer_class = SentenceRowSerializer

    @extend_schema(
        tags=["corpora"],
        operation_id="projects_sentences_list",
        parameters=[SentenceFilterSerializer],
        responses=SentenceRowSerializer(many=True),
    )
    def get(self, request: Request, project_id: int) -> Response:
        wanted = self.validated(request.query_params, SentenceFilterSerializer)
        page = self.paginate_queryset(list_sentences(self.project, **wanted)) or []
        rows = [listed(each, wanted["task"]) for each in page]
        return self.get_paginated_response(self.get_serializer(rows, many=True).data)
