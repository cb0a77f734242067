from collections.abc import Collection, Sequence
from itertools import groupby

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

register = template.Library()

_TOKENS_SHOWN = 60


@register.filter
def highlighted(forms: Sequence[str], tokens: Collection[int]) -> SafeString:
    """A long sentence is cut to the part in which its first highlight stands."""
    start = max(min(min(tokens, default=0) - _TOKENS_SHOWN // 3, len(forms) - _TOKENS_SHOWN), 0)
    shown = range(start + 1, min(start + _TOKENS_SHOWN, len(forms)) + 1)
    pieces = [
        format_html("<mark>{}</mark>" if marked else "{}", " ".join(forms[token - 1] for token in run))
        for marked, run in groupby(shown, set(tokens).__contains__)
    ]
    return format_html_join(" ", "{}", zip(["…"] * (start > 0) + pieces + ["…"] * (shown.stop <= len(forms))))
