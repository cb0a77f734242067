from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from annotator.api.rule_sets import RuleSetSerializer
from annotator.review.state import sentence_or_404
from learner.editing import operations, serializers
from learner.editing.drafts import Base, Draft
from learner.editing.folding import Fold
from learner.editing.previews import MOST_LISTED
from mlf.rules import Rule
from projects.api import ProjectView
from projects.models import Project
from projects.permissions import Action
from treebank.errors import InputError, WorkbenchError


def base_or_404(project: Project, number: int) -> Base:
    return Base(project, get_object_or_404(project.rule_sets, number=number))


def rule_or_404(base: Base, index: int) -> Rule:
    if index >= len(base.rule_set.rules):
        raise Http404("This rule set has no such rule.")
    return base.rule_set.rules[index]


@extend_schema(tags=["rules"])
class EditingView(ProjectView):
    def answer(self, serializer: type[Serializer[Any]], value: Any, status: int = 200) -> Response:
        return Response(serializer(value, context={"project": self.project}).data, status)

    def draft(self, request: Request) -> tuple[Draft, dict[str, Any]]:
        """The draft in the request, and what else that asks."""
        asked = self.validated(request.data)
        return Draft(asked.pop("base"), asked.pop("text")), asked

    def handle_exception(self, exc: Exception) -> Response:
        """A fault in the rules also comes with its place, for the editor to mark."""
        response = super().handle_exception(exc)
        if isinstance(exc, InputError):
            response.data |= {"cause": exc.cause, "line": exc.line, "column": exc.column}
        return response


class DraftStart(EditingView):
    """The text that the editor opens with: a large rule set has most of its rules folded."""

    serializer_class = serializers.DraftTextSerializer

    def get(self, request: Request, project_id: int, number: int) -> Response:
        return Response({"text": base_or_404(self.project, number).opening_text()})


class DraftCheck(EditingView):
    """Checks a draft, and says what is on a line. A fault answers 400 with `cause`, `line` and `column`."""

    serializer_class = serializers.DraftCheckSerializer

    @extend_schema(responses=serializers.CheckedDraftSerializer)
    def post(self, request: Request, project_id: int) -> Response:
        draft, asked = self.draft(request)
        rule, fold = draft.rule_at(asked["line"]), draft.fold_at(asked["line"])
        checked = {
            "rule_count": len(draft.rule_set.rules),
            "edited": len(draft.edited),
            "adopted": len(draft.adopted),
            "rule_line": rule and rule.line,
            "fold": fold and _search(draft.base, fold, asked["search"]),
        }
        return self.answer(serializers.CheckedDraftSerializer, checked)


def _search(base: Base, fold: Fold, text: str) -> dict[str, Any]:
    source, kind = base.source, fold.kind
    found = [number for number in fold.numbers if text.casefold() in source.code(kind, number).casefold()]
    first = [
        _summary(base, number)
        if kind == "rule"
        else {"index": number, "name": source.of_kind[kind][number].name}
        for number in found[:MOST_LISTED]
    ]
    return {"kind": kind, "count": len(found), "first": first}


def _summary(base: Base, index: int) -> dict[str, Any]:
    rule = rule_or_404(base, index)
    return {
        "index": index,
        **{name: getattr(rule, name) for name in ("name", "support", "precision", "example")},
    }


class DraftOpen(EditingView):
    """The draft's text with one rule, choice or score taken out of its fold, and the line of that."""

    serializer_class = serializers.DraftOpenSerializer

    @extend_schema(responses=serializers.DraftTextSerializer)
    def post(self, request: Request, project_id: int) -> Response:
        draft, asked = self.draft(request)
        if asked["index"] >= len(draft.base.source.of_kind[asked["kind"]]):
            raise WorkbenchError(f"The rule set that you started from has no such {asked['kind']}.")
        text, line = draft.opened(asked["kind"], asked["index"])
        return Response({"text": text, "line": line})


class DraftMatches(EditingView):
    """The right and wrong matches of the draft's rule on a line."""

    serializer_class = serializers.DraftMatchesSerializer

    @extend_schema(responses=serializers.RuleMatchesSerializer)
    def post(self, request: Request, project_id: int) -> Response:
        draft, asked = self.draft(request)
        return self.answer(serializers.RuleMatchesSerializer, operations.survey_rule_at(draft, **asked))


class DraftChanges(EditingView):
    """The scores of the base and of the draft, and the facts in which they differ."""

    serializer_class = serializers.DraftChangesSerializer

    @extend_schema(responses=serializers.RuleChangesSerializer)
    def post(self, request: Request, project_id: int) -> Response:
        draft, asked = self.draft(request)
        return self.answer(serializers.RuleChangesSerializer, operations.survey_changes(draft, **asked))


class DraftSave(EditingView):
    """Stores the draft as the next rule set. Its new and changed rules are hand-written from then on."""

    serializer_class = serializers.DraftSaveSerializer

    @extend_schema(responses={201: RuleSetSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        draft, asked = self.draft(request)
        return self.answer(RuleSetSerializer, operations.save_draft(draft, user=self.user, **asked), 201)


class RuleText(EditingView):
    """One rule as it was written. The first has the index 0."""

    serializer_class = serializers.RuleTextSerializer

    def get(self, request: Request, project_id: int, number: int, index: int) -> Response:
        base = base_or_404(self.project, number)
        rule = _summary(base, index) | {"text": base.source.code("rule", index)}
        return self.answer(serializers.RuleTextSerializer, rule)


class RuleMatches(EditingView):
    """A rule's right and wrong matches in a corpus, and those that no gold judges."""

    serializer_class = serializers.RuleMatchesSerializer

    @extend_schema(parameters=[serializers.RuleMatchesQuerySerializer])
    def get(self, request: Request, project_id: int, number: int, index: int) -> Response:
        base = base_or_404(self.project, number)
        asked = self.validated(request.query_params, serializers.RuleMatchesQuerySerializer)
        survey = operations.survey_rule(rule_or_404(base, index), base.interpreter, base, **asked)
        return self.answer(serializers.RuleMatchesSerializer, survey)


class RuleFromCorrection(EditingView):
    """The rule that one correction teaches, and what it would change in other sentences. Nothing is saved."""

    writing = Action.ANNOTATE
    serializer_class = serializers.CorrectionSerializer

    @extend_schema(responses=serializers.ProposedRuleSerializer)
    def post(self, request: Request, project_id: int, sentence_id: int) -> Response:
        sentence, asked = sentence_or_404(self.project, sentence_id), self.validated(request.data)
        return self.answer(serializers.ProposedRuleSerializer, operations.propose_rule(sentence, **asked))
