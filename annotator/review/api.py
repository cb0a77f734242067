"""Reading and saving a sentence's MLF or roles."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.utils import timezone
from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema, extend_schema_view
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.annotations import StaleSave, history, save_annotation
from annotator.drafts import discard_drafts, keep_draft
from annotator.models import Sentence, Task
from annotator.review import serializers
from annotator.review.authors import AuthorView
from annotator.review.provenance import MlfRevisionSerializer, RolesRevisionSerializer
from annotator.review.state import review_of, saved_of, sentence_or_404
from annotator.schemes import inventory_of
from mlf.notation import parse_fact
from projects.api import ProjectView
from projects.permissions import Action


class ReviewView(AuthorView):
    task: str

    def get(self, request: Request, project_id: int, sentence_id: int) -> Response:
        """The sentence with its tree, its gold and its suggestion."""
        sentence = sentence_or_404(self.project, sentence_id)
        return Response(self._review(sentence))

    def put(self, request: Request, project_id: int, sentence_id: int) -> Response:
        """Save a revision as the gold or, in a round, as your entry. A stale `version` answers 409."""
        sentence = sentence_or_404(self.project, sentence_id)
        save = self.get_serializer(data=request.data, context={"corpus": sentence.corpus, "task": self.task})
        save.is_valid(raise_exception=True)
        content = tuple(save.validated_data.pop("content"))
        key, replaces = save.validated_data.pop("key"), save.validated_data.pop("replaces")
        brief = save.validated_data.pop("brief")
        work = (sentence, self.task, self.user)
        try:
            save_annotation(self.project, *work, content, **save.validated_data)
        except (StaleSave, PermissionDenied) as refusal:
            if key:
                version = save.validated_data["version"]
                keep_draft(
                    *work, content, key=key, version=version, written_at=timezone.now(), replaces=replaces
                )
            if isinstance(refusal, PermissionDenied):
                raise
            current = self._review(sentence)
            return Response({"detail": str(refusal), "current": current}, status.HTTP_409_CONFLICT)
        discard_drafts(*work, [key, *replaces])
        saved = saved_of(*work) if brief else None
        return Response(serializers.saved_data(saved) if saved else self._review(sentence))

    def _review(self, sentence: Sentence) -> dict[str, Any]:
        return serializers.review_data(review_of(sentence, self.task, self.user))


def _either(task: str, *answers: Any) -> PolymorphicProxySerializer:
    return PolymorphicProxySerializer(f"{task}SaveAnswer", list(answers), None, many=False)


@extend_schema_view(
    get=extend_schema(responses=serializers.MlfReviewSerializer),
    put=extend_schema(
        responses={
            200: _either("Mlf", serializers.MlfReviewSerializer, serializers.MlfSavedSerializer),
            409: serializers.MlfConflictSerializer,
        }
    ),
)
class MlfView(ReviewView):
    task = Task.MLF
    serializer_class = serializers.MlfSaveSerializer


@extend_schema_view(
    get=extend_schema(responses=serializers.RolesReviewSerializer),
    put=extend_schema(
        responses={
            200: _either("Roles", serializers.RolesReviewSerializer, serializers.RolesSavedSerializer),
            409: serializers.RolesConflictSerializer,
        }
    ),
)
class RolesView(ReviewView):
    task = Task.ROLES
    serializer_class = serializers.RolesSaveSerializer


class RevisionsView(ProjectView):
    task: str

    def get(self, request: Request, project_id: int, sentence_id: int) -> Response:
        """Every save, oldest first. In a round that is not settled, only your own."""
        revisions = history(sentence_or_404(self.project, sentence_id), self.task, self.user)
        page = self.paginate_queryset(revisions.select_related("annotation__annotator", "suggestion_set"))
        return self.get_paginated_response(self.get_serializer(page, many=True).data)


@extend_schema(responses=MlfRevisionSerializer(many=True))
class MlfRevisionsView(RevisionsView):
    task = Task.MLF
    serializer_class = MlfRevisionSerializer


@extend_schema(responses=RolesRevisionSerializer(many=True))
class RolesRevisionsView(RevisionsView):
    task = Task.ROLES
    serializer_class = RolesRevisionSerializer


class ParseFactsView(ProjectView):
    writing = Action.ANNOTATE
    serializer_class = serializers.TypedFactsSerializer

    def post(self, request: Request, project_id: int, sentence_id: int) -> Response:
        """Read facts about this sentence from the notation. Nothing is saved."""
        forms = sentence_or_404(self.project, sentence_id).forms
        typed = self.get_serializer(data=request.data)
        typed.is_valid(raise_exception=True)
        inventory = inventory_of(self.project)
        lines = typed.validated_data["text"].split("\n")
        facts = [parse_fact(line.strip(), forms, inventory) for line in lines if line.strip()]
        return Response(self.get_serializer({"facts": facts}).data)
