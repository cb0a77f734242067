from collections.abc import Collection, Sequence
from itertools import groupby

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

register = template.Library()

_TOKENS_SHOWN = 60


@register.simple_tag
def marked(forms: Sequence[str], tokens: Collection[int], bold: Collection[int] = ()) -> SafeString:
    """The whole sentence, with these tokens highlighted and others in bold."""
    return _joined(_pieces(forms, range(1, len(forms) + 1), tokens, bold))


@register.filter
def highlighted(forms: Sequence[str], tokens: Collection[int]) -> SafeString:
    """A long sentence is cut to the part in which its first highlight stands."""
    start = max(min(min(tokens, default=0) - _TOKENS_SHOWN // 3, len(forms) - _TOKENS_SHOWN), 0)
    shown = range(start + 1, min(start + _TOKENS_SHOWN, len(forms)) + 1)
    return _joined(["…"] * (start > 0) + _pieces(forms, shown, tokens) + ["…"] * (shown.stop <= len(forms)))


def _pieces(
    forms: Sequence[str], shown: range, tokens: Collection[int], bold: Collection[int] = ()
) -> list[str]:
    markups = dict.fromkeys(bold, "<b>{}</b>") | dict.fromkeys(tokens, "<mark>{}</mark>")
    return [
        format_html(markup, " ".join(forms[token - 1] for token in run))
        for markup, run in groupby(shown, lambda token: markups.get(token, "{}"))
    ]


def _joined(pieces: list[str]) -> SafeString:
    return format_html_join(" ", "{}", zip(pieces))
