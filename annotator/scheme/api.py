"""The API for a project's fact types, roles and guidelines. Members read them, and admins change them."""

from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.guide import pattern_of
from annotator.scheme import editing, serializers
from annotator.scheme.guidelines import StaleGuidelines, save_guidelines
from annotator.scheme.usage import uncovered_gold
from annotator.schemes import guidelines_of, scheme_of
from mlf import declarations
from mlf.inventory import FactType
from mlf.notation import render_fact
from mlf.rules.rendering import render_action
from mlf.rules.syntax import Action
from projects.api import ProjectView


@extend_schema(tags=["scheme"])
class _SchemeView(ProjectView):
    pagination_class = None

    def asked(self, request: Request) -> dict[str, Any]:
        asked = self.get_serializer(data=request.data, partial=request.method == "PATCH")
        asked.is_valid(raise_exception=True)
        return dict(asked.validated_data)

    def answer(self, instance: object, code: int = status.HTTP_200_OK) -> Response:
        return Response(self.get_serializer(instance).data, code)


class SchemeView(_SchemeView):
    serializer_class = serializers.SchemeSerializer

    def get(self, request: Request, project_id: int) -> Response:
        """The project's fact types and roles."""
        return self.answer(scheme_of(self.project))


class TypesView(_SchemeView):
    serializer_class = serializers.FactTypeSerializer

    @extend_schema(responses={201: serializers.FactTypeSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Add a fact type. Gold from before does not cover it."""
        fields = self.asked(request)
        added = editing.add_type(self.project, FactType(fields.pop("label"), **fields))
        return self.answer(added, status.HTTP_201_CREATED)


class TypeView(_SchemeView):
    serializer_class = serializers.FactTypeSerializer

    def patch(self, request: Request, project_id: int, name: str) -> Response:
        """Rename or describe a fact type. Its shape can change only while nothing uses it."""
        return self.answer(editing.change_type(self.project, name, **self.asked(request)))

    def delete(self, request: Request, project_id: int, name: str) -> Response:
        """Drop a fact type that nothing uses."""
        editing.drop_type(self.project, name)
        return Response(status=status.HTTP_204_NO_CONTENT)


class TypeExampleView(_SchemeView):
    serializer_class = serializers.FactTypeSerializer

    @extend_schema(responses=serializers.TypeExampleSerializer)
    def post(self, request: Request, project_id: int) -> Response:
        """How such a type would be written. Nothing is saved."""
        fields = self.asked(request)
        fact_type = FactType(fields.pop("label"), **fields)
        editing.check_shape(fact_type)
        mlf = pattern_of(fact_type)
        variables = tuple("_".join(form.split()) for form in mlf.forms)
        example = {
            "forms": mlf.forms,
            "fact": render_fact(mlf.facts[0], mlf.forms, {fact_type.name: fact_type}),
            "action": render_action(Action(fact_type.name, variables), fact_type),
            "declaration": declarations.render(fact_type),
        }
        return Response(serializers.TypeExampleSerializer(example).data)


class CoverageView(_SchemeView):
    serializer_class = serializers.CoverageSerializer

    @extend_schema(responses=serializers.CoverageSerializer(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        """For each fact type, how much gold was made without it."""
        rows = [{"type": name, "uncovered": count} for name, count in uncovered_gold(self.project).items()]
        return Response(self.get_serializer(rows, many=True).data)


class RolesView(_SchemeView):
    serializer_class = serializers.SchemeRoleSerializer

    @extend_schema(responses={201: serializers.SchemeRoleSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Add a role."""
        fields = self.asked(request)
        added = editing.add_role(self.project, fields.pop("label"), **fields)
        return self.answer(added, status.HTTP_201_CREATED)


class RoleView(_SchemeView):
    serializer_class = serializers.SchemeRoleSerializer

    def patch(self, request: Request, project_id: int, name: str) -> Response:
        """Rename or describe a role."""
        return self.answer(editing.change_role(self.project, name, **self.asked(request)))

    def delete(self, request: Request, project_id: int, name: str) -> Response:
        """Drop a role that nothing uses."""
        editing.drop_role(self.project, name)
        return Response(status=status.HTTP_204_NO_CONTENT)


class GuidelinesView(_SchemeView):
    serializer_class = serializers.GuidelinesSerializer

    def get(self, request: Request, project_id: int) -> Response:
        """The project's guidelines for annotators."""
        return self.answer(guidelines_of(self.project))

    @extend_schema(responses={200: serializers.GuidelinesSerializer, 409: OpenApiTypes.OBJECT})
    def put(self, request: Request, project_id: int) -> Response:
        """Save the guidelines. With a stale `version`, they stay and the answer is 409."""
        try:
            return self.answer(save_guidelines(self.project, **self.asked(request)))
        except StaleGuidelines as stale:
            current = self.get(request, project_id).data
            return Response({"detail": str(stale), "current": current}, status.HTTP_409_CONFLICT)
