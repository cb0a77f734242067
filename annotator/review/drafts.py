"""The API for a person's own drafts."""

from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.drafts import discard_drafts, drafts_of, keep_draft
from annotator.models import Draft, Task
from annotator.review.authors import AuthorView
from annotator.review.content import MAX_ITEMS, StoredFactsField, StoredFramesField
from annotator.review.state import sentence_or_404

MAX_KEY = 50
MAX_REPLACED = 1000
MAX_VERSION = 2**53


class ReplacingSerializer(serializers.Serializer[Any]):
    replaces = serializers.ListField(
        child=serializers.SlugField(max_length=MAX_KEY),
        max_length=MAX_REPLACED,
        default=list,
        write_only=True,
        help_text="The keys of your drafts that are no longer needed.",
    )


class DraftSerializer(ReplacingSerializer):
    key = serializers.SlugField(max_length=MAX_KEY, help_text="A new one for each draft.")
    version = serializers.IntegerField(min_value=0, max_value=MAX_VERSION, help_text="What it builds on.")
    written_at = serializers.DateTimeField()


class MlfDraftSerializer(DraftSerializer):
    content = StoredFactsField(max_length=MAX_ITEMS)


class RolesDraftSerializer(DraftSerializer):
    content = StoredFramesField(max_length=MAX_ITEMS)


class DraftsView(AuthorView):
    queryset = Draft.objects.none()
    pagination_class = None
    task: str

    def post(self, request: Request, project_id: int, sentence_id: int) -> Response:
        """Keep a draft. The answer lists all your drafts of the sentence."""
        sentence = sentence_or_404(self.project, sentence_id)
        draft = self.get_serializer(data=request.data)
        draft.is_valid(raise_exception=True)
        keep_draft(sentence, self.task, self.user, **draft.validated_data)
        return Response(self.get_serializer(drafts_of(sentence, self.task, self.user), many=True).data)

    def patch(self, request: Request, project_id: int, sentence_id: int) -> Response:
        """Discard drafts. The answer lists those that are left."""
        sentence = sentence_or_404(self.project, sentence_id)
        discarded = ReplacingSerializer(data=request.data)
        discarded.is_valid(raise_exception=True)
        discard_drafts(sentence, self.task, self.user, discarded.validated_data["replaces"])
        return Response(self.get_serializer(drafts_of(sentence, self.task, self.user), many=True).data)


@extend_schema(responses=MlfDraftSerializer(many=True))
@extend_schema_view(patch=extend_schema(request=ReplacingSerializer))
class MlfDraftsView(DraftsView):
    task = Task.MLF
    serializer_class = MlfDraftSerializer


@extend_schema(responses=RolesDraftSerializer(many=True))
@extend_schema_view(patch=extend_schema(request=ReplacingSerializer))
class RolesDraftsView(DraftsView):
    task = Task.ROLES
    serializer_class = RolesDraftSerializer
