"""A stored fact type or role under its present name."""

from django import template

from annotator.scheme.active import active_scheme

register = template.Library()


@register.filter
def type_label(name: str) -> str:
    return active_scheme().type_label(name)


@register.filter
def role_label(name: str) -> str:
    return active_scheme().role_label(name)
