from functools import partial
from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.corrections.applying import apply_correction, undo_correction
from annotator.corrections.changes import (
    Edit,
    FactEdit,
    Remedy,
    RoleEdit,
    difference,
    remedies_for,
)
from annotator.corrections.previewing import changes_of, corrections_of, preview_correction
from annotator.models import Change, Correction, Task
from annotator.schemes import scheme_of
from annotator.search.facts import FactCondition
from annotator.search.finding import Search
from annotator.search.parameters import PatternField, SearchSerializer, parsed_or_refused, search_of
from annotator.search.roles import RoleCondition
from mlf.patterns.replacements import Replacement, parse_replacement
from projects.api import ProjectView
from projects.permissions import Action

_tagged = partial(extend_schema, tags=["corrections"])


class NewCorrectionSerializer(SearchSerializer):
    """The parameters of a search, and what to do with its matches."""

    remedy = serializers.ChoiceField(Remedy.choices)
    to = PatternField(help_text="For `replace`, facts with the pattern's variables. For `relabel`, a role.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        remedy, to = attrs["remedy"], attrs["to"]
        if remedy not in remedies_for(attrs):
            needed = "facts" if remedy in (Remedy.REPLACE, Remedy.DELETE) else "a role or an argument"
            raise serializers.ValidationError(f"To {remedy}, search for {needed}.")
        if bool(to.strip()) != (remedy in (Remedy.REPLACE, Remedy.RELABEL)):
            advice = "leave the new facts or role empty" if to.strip() else "give the new facts or role"
            raise serializers.ValidationError(f"To {remedy}, {advice}.")
        if remedy in (Remedy.REPLACE, Remedy.DELETE):
            parse = partial(parse_replacement, pattern=attrs["facts"], inventory=self.terms.inventory)
            return attrs | {"to": parsed_or_refused(parse, to)}
        role = self.terms.stored_role(to.strip())
        if role and role not in self.terms.roles:
            raise serializers.ValidationError(
                f"The project has no role “{role}”. Add it to the scheme first."
            )
        return attrs | {"to": role}


class CorrectionSerializer(serializers.Serializer[Correction]):
    id = serializers.IntegerField()
    page = serializers.CharField(source="get_absolute_url")
    task = serializers.ChoiceField(Task.choices)
    state = serializers.CharField(help_text="`previewed`, `applied` or `undone`.")
    asked = serializers.DictField(child=serializers.CharField())
    curator = serializers.CharField(help_text="Who applied it, or until then who previewed it.")
    created_at = serializers.DateTimeField()
    applied_at = serializers.DateTimeField(allow_null=True)
    undone_by = serializers.CharField(allow_null=True)
    undone_at = serializers.DateTimeField(allow_null=True)
    without_gold = serializers.IntegerField(help_text="Sentences left alone since only a suggestion matches.")
    planned = serializers.IntegerField(help_text="Sentences that it will change.")
    skipped = serializers.IntegerField()
    applied = serializers.IntegerField(help_text="Sentences that it has changed.")
    undone = serializers.IntegerField(help_text="Sentences whose earlier gold is restored.")
    kept = serializers.IntegerField(help_text="Sentences that the undo left, since they were saved again.")


class ChangeFilterSerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField(Change.State.choices, default="", allow_blank=True)


class LineSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    tokens = serializers.ListField(child=serializers.IntegerField(), help_text="0 for an unsaid argument.")


class SentenceChangeSerializer(serializers.Serializer[Any]):
    sentence = serializers.IntegerField(source="change.sentence_id")
    forms = serializers.ListField(child=serializers.CharField(), source="change.sentence.forms")
    state = serializers.CharField(source="change.state", help_text="One of the counts of a correction.")
    reason = serializers.CharField(source="change.reason", help_text="Why it was skipped or kept.")
    removed = LineSerializer(many=True)
    added = LineSerializer(many=True)


class _CuratorView(ProjectView):
    reading = writing = Action.CURATE
    serializer_class: type[serializers.Serializer[Any]] = CorrectionSerializer

    def correction(self, key: int) -> Correction:
        return get_object_or_404(self.project.corrections, pk=key)

    def described(self, key: int, code: int = status.HTTP_200_OK) -> Response:
        return Response(
            CorrectionSerializer(get_object_or_404(corrections_of(self.project), pk=key)).data, code
        )


class CorrectionList(_CuratorView):
    @_tagged(operation_id="projects_corrections_list", responses=CorrectionSerializer(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        """Bulk corrections, newest first."""
        return self.paged(corrections_of(self.project))

    @_tagged(request=NewCorrectionSerializer, responses={201: CorrectionSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Preview a correction. No gold changes until it is applied."""
        asked = self.validated(request.data, NewCorrectionSerializer)
        search = search_of(self.project, self.user, asked)
        written = {name: str(request.data[name]) for name in asked if request.data.get(name)}
        correction = preview_correction(search, _edit(search, asked["to"]), written)
        return self.described(correction.pk, status.HTTP_201_CREATED)


def _edit(search: Search, to: Replacement | str) -> Edit:
    if isinstance(to, Replacement):
        return FactEdit(next(each for each in search.conditions if isinstance(each, FactCondition)), to)
    return RoleEdit(next(each for each in search.conditions if isinstance(each, RoleCondition)), to)


@_tagged()
class CorrectionDetail(_CuratorView):
    def get(self, request: Request, project_id: int, correction_id: int) -> Response:
        """A correction, with the number of its sentences in each state."""
        return self.described(correction_id)


class ChangeList(_CuratorView):
    @_tagged(parameters=[ChangeFilterSerializer], responses=SentenceChangeSerializer(many=True))
    def get(self, request: Request, project_id: int, correction_id: int) -> Response:
        """What the correction does to each sentence whose gold matched."""
        correction, terms = self.correction(correction_id), scheme_of(self.project)
        changes = changes_of(correction, **self.validated(request.query_params, ChangeFilterSerializer))
        return self.paged(
            changes,
            SentenceChangeSerializer,
            lambda page: [difference(each, correction.task, terms) for each in page],
        )


@_tagged(request=None)
class CorrectionApply(_CuratorView):
    def post(self, request: Request, project_id: int, correction_id: int) -> Response:
        """Apply what was previewed. Sentences whose gold has changed since are skipped."""
        apply_correction(self.correction(correction_id), self.user)
        return self.described(correction_id)


@_tagged(request=None)
class CorrectionUndo(_CuratorView):
    def post(self, request: Request, project_id: int, correction_id: int) -> Response:
        """Restore the earlier gold, except where someone has saved since."""
        undo_correction(self.correction(correction_id), self.user)
        return self.described(correction_id)
