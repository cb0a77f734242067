"""Where the parts of a line chart go. The `line_chart` tag draws them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import NamedTuple

WIDTH, HEIGHT = 560, 260
LEFT, RIGHT, TOP, BOTTOM = 52, 536, 14, 212
_INSET = 24
_LABEL_WIDTH = 48
_MOST_INTERVALS = 5


class Point(NamedTuple):
    """`labelled` is false where the point's figures would run into a later point's."""

    x: int
    y: int
    across: str
    up: str
    labelled: bool


class Gridline(NamedTuple):
    y: int
    label: str


@dataclass(frozen=True)
class LineChart:
    points: list[Point]
    gridlines: list[Gridline]


def lay_out(values: Sequence[Sequence[float]], *, shares: bool, logarithmic: bool) -> LineChart:
    """A chart of (x, y) pairs in order of x. With `shares`, y is written as a percentage."""
    across = [log10(x) if logarithmic else x for x, _ in values]
    ticks = _ticks([y for _, y in values], 0.01 if shares else 1)
    to_x = _scale(across[0], across[-1], LEFT + _INSET, RIGHT - _INSET)
    to_y = _scale(ticks[0], ticks[-1], BOTTOM, TOP + _INSET // 2)
    points: list[Point] = []
    free_before = WIDTH
    for place, (x, y) in reversed(list(zip(map(to_x, across), values, strict=True))):
        if labelled := place <= free_before:
            free_before = place - _LABEL_WIDTH
        points.append(Point(place, to_y(y), f"{x:,}", f"{y:.1%}" if shares else f"{y:,}", labelled))
    gridlines = [Gridline(to_y(tick), f"{tick:.0%}" if shares else f"{tick:,.0f}") for tick in ticks]
    return LineChart(points[::-1], gridlines)


def _ticks(values: Sequence[float], finest: float) -> list[float]:
    """At least two round numbers that enclose the values."""
    low, high = min(values), max(values)
    wanted = max((high - low) / _MOST_INTERVALS, finest)
    power = 10.0 ** floor(log10(wanted))
    step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= wanted)
    first, last = floor(round(low / step, 6)), ceil(round(high / step, 6))
    if first == last:
        first, last = (first - 1, last) if first else (first, last + 1)
    return [number * step for number in range(first, last + 1)]


def _scale(low: float, high: float, start: int, end: int) -> Callable[[float], int]:
    return lambda value: round(start + (end - start) * ((value - low) / (high - low) if high > low else 0.5))
