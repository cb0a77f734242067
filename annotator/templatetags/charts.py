from collections.abc import Sequence
from typing import Any

from django import template

from annotator import charts

register = template.Library()


@register.inclusion_tag("annotator/line_chart.html")
def line_chart(
    values: Sequence[Sequence[float]], across: str, up: str, *, shares: bool = True, logarithmic: bool = False
) -> dict[str, Any]:
    """Draws (x, y) pairs, with a table of them for screen readers. `across` and `up` name the axes."""
    chart = charts.lay_out(values, shares=shares, logarithmic=logarithmic) if values else None
    return {"chart": chart, "across": across, "up": up, "frame": charts}


@register.filter
def heat(count: int, row: Sequence[int]) -> str:
    """The class that shades a matrix's cell by its share of its row."""
    share = count / sum(row) if count else 0
    return f"heat-{sum(share > least for least in (0, 0.05, 0.2, 0.6))}"
