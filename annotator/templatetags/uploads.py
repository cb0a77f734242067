from django import template
from django.utils.html import format_html

from annotator.importing.size_limit import TOO_LARGE
from treebank.limits import MAX_FILE_BYTES

register = template.Library()


@register.simple_tag
def size_limit() -> str:
    """The attributes of a file input by which the page refuses too much before it is sent."""
    return format_html('data-most-bytes="{}" data-too-large="{}"', MAX_FILE_BYTES, TOO_LARGE)
