"""Fields that give a type or role under its present name, and take any name that it has had."""

from typing import Any

from rest_framework import serializers

from annotator.scheme.active import active_scheme


class TypeField(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        return active_scheme().stored_type(super().to_internal_value(data))

    def to_representation(self, value: str) -> str:
        return active_scheme().type_label(value)


class RoleField(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        return active_scheme().stored_role(super().to_internal_value(data))

    def to_representation(self, value: str) -> str:
        return active_scheme().role_label(value)
