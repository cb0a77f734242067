"""The bodies of the scheme's API."""

import re
from typing import Any

from rest_framework import serializers

from annotator.review.content import MAX_NAME, fits_a_column, is_a_role
from annotator.scheme.fields import TypeField
from annotator.scheme.guidelines import MOST_CHARACTERS, as_html
from annotator.schemes import Guidelines, Terms
from mlf.inventory import OF_MEMBERS, Layout

MOST_PLACES = 10
MAX_TYPE_NAME = 40
MAX_DESCRIPTION = 500
HOSTS = {
    "": "No word of its own: it only relates others",
    "i": "A word for a thing",
    "e": "A word for an event",
    "r": "A word for a property or relation",
    OF_MEMBERS: "A word that groups others, such as “and”",
}


def is_a_type_name(text: str) -> None:
    if not re.fullmatch(r"[^\W\d_]\w*", text):
        raise serializers.ValidationError("Begin with a letter, and use only letters, digits and “_”.")


def is_no_path(text: str) -> None:
    if not text.strip("."):
        raise serializers.ValidationError("A role cannot consist of full stops.")


class NamedSerializer(serializers.Serializer[Any]):
    description = serializers.CharField(max_length=MAX_DESCRIPTION, allow_blank=True, required=False)
    first_name = serializers.CharField(source="name", read_only=True, help_text="It never changes.")
    former_names = serializers.ListField(
        child=serializers.CharField(), read_only=True, help_text="They are still understood everywhere."
    )


class PlacesField(serializers.ListField):
    """A form sends one text with commas."""

    child = serializers.CharField(max_length=MAX_NAME)

    def to_internal_value(self, data: Any) -> Any:
        places = [each for each in data.split(",") if each.strip()] if isinstance(data, str) else data
        return tuple(super().to_internal_value(places))


class FactTypeSerializer(NamedSerializer):
    name = serializers.CharField(source="label", max_length=MAX_TYPE_NAME, validators=[is_a_type_name])
    host = serializers.ChoiceField(
        list(HOSTS),
        required=False,
        help_text="The sort that it introduces: empty for none, `*` for its members'.",
    )
    arguments = PlacesField(max_length=MOST_PLACES, required=False, help_text="The names of its places.")
    layout = serializers.ChoiceField([layout.value for layout in Layout], required=False)
    reified = serializers.BooleanField(required=False)
    joins = serializers.BooleanField(required=False)
    several = serializers.BooleanField(required=False, help_text="Whether one word may begin several.")

    def validate_layout(self, layout: str) -> Layout:
        return Layout(layout)


class SchemeRoleSerializer(NamedSerializer):
    name = serializers.CharField(
        source="label", max_length=MAX_NAME, validators=[fits_a_column, is_a_role, is_no_path]
    )


class SchemeSerializer(serializers.Serializer[Terms]):
    fact_types = FactTypeSerializer(many=True)
    roles = SchemeRoleSerializer(many=True)

    def to_representation(self, instance: Terms) -> dict[str, Any]:
        listed: Any = {"fact_types": instance.inventory.values(), "roles": instance.roles.values()}
        return super().to_representation(listed)


class CoverageSerializer(serializers.Serializer[Any]):
    type = TypeField()
    uncovered = serializers.IntegerField(help_text="Gold sentences that say nothing of the type.")


class TypeExampleSerializer(serializers.Serializer[Any]):
    forms = serializers.ListField(child=serializers.CharField(), help_text="Words that stand for its places.")
    fact = serializers.CharField()
    action = serializers.CharField(help_text="As a rule writes it.")
    declaration = serializers.CharField(help_text="As a file declares it.")


class GuidelinesSerializer(serializers.Serializer[Guidelines]):
    text = serializers.CharField(
        max_length=MOST_CHARACTERS, allow_blank=True, trim_whitespace=False, help_text="Markdown."
    )
    version = serializers.IntegerField(min_value=0, help_text="Send back the one that you edited.")
    html = serializers.SerializerMethodField()

    def get_html(self, guidelines: Guidelines) -> str:
        return as_html(guidelines.text)
