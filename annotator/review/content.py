"""Facts and frames as the API reads and writes them."""

from typing import Any

from rest_framework import serializers

from annotator import stored
from annotator.models import Task
from annotator.scheme.active import active_scheme
from annotator.scheme.fields import RoleField, TypeField
from mlf.facts import Fact, Identifier
from mlf.notation import parse_identifier
from treebank.errors import InputError
from treebank.frames import Argument, Frame

MAX_ITEMS = 5000
MAX_ARGUMENTS = 200
MAX_NAME = 100
PREDICATE_MARKS = ("V", "C-V")


def fits_a_column(text: str) -> None:
    if text == "_" or "|" in text or " " in text or not text.isprintable():
        raise serializers.ValidationError("A sense or role cannot be “_”, or hold spaces or “|”.")


def is_a_role(text: str) -> None:
    if text in PREDICATE_MARKS:
        raise serializers.ValidationError(f"{text} marks the predicate and is no role.")


class IdentifierField(serializers.CharField):
    def run_validation(self, data: Any = serializers.empty) -> Identifier | None:
        text = super().run_validation(data)
        try:
            return None if text is None else parse_identifier(text)
        except InputError as error:
            raise serializers.ValidationError(error.cause) from None


class FactSerializer(serializers.Serializer[Fact]):
    """`evt(abspielen,e-4,[_,i-3])` is `{"type": "evt", "identifiers": ["e-4", null, "i-3"]}`."""

    type = TypeField(max_length=MAX_NAME)
    identifiers = serializers.ListField(
        child=IdentifierField(max_length=MAX_NAME, allow_null=True), min_length=1, max_length=MAX_ARGUMENTS
    )

    def validate(self, attrs: dict[str, Any]) -> Fact:
        return Fact(attrs["type"], tuple(attrs["identifiers"]))

    def to_representation(self, instance: Fact) -> dict[str, Any]:
        """A review has dozens of facts, and going through the fields would take much longer."""
        identifiers = [each and str(each) for each in instance.identifiers]
        return {"type": active_scheme().type_label(instance.type), "identifiers": identifiers}


class ArgumentSerializer(serializers.Serializer[Argument]):
    token = serializers.IntegerField(min_value=1)
    role = RoleField(max_length=MAX_NAME, validators=[fits_a_column, is_a_role])

    def validate(self, attrs: dict[str, Any]) -> Argument:
        return Argument(**attrs)


class FrameSerializer(serializers.Serializer[Frame]):
    """Tokens are numbered from 1. The sense is empty where none is known."""

    predicate = serializers.IntegerField(min_value=1)
    sense = serializers.CharField(
        max_length=MAX_NAME, allow_blank=True, default="", validators=[fits_a_column]
    )
    arguments = serializers.ListField(child=ArgumentSerializer(), max_length=MAX_ARGUMENTS)

    def validate(self, attrs: dict[str, Any]) -> Frame:
        return Frame(attrs["predicate"], attrs["sense"], tuple(attrs["arguments"]))


class FactsField(serializers.ListField):
    child = FactSerializer()


class FramesField(serializers.ListField):
    child = FrameSerializer()


class StoredFactsField(FactsField):
    def get_attribute(self, instance: Any) -> Any:
        return stored.decode_content(Task.MLF, instance.content)


class StoredFramesField(FramesField):
    def get_attribute(self, instance: Any) -> Any:
        return stored.decode_content(Task.ROLES, instance.content)
