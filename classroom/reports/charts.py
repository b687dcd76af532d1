"""Where the marks of a chart go. The scale is always 0 to 100%, so that two charts can be compared."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil

from django.utils.formats import date_format

from classroom.reports.figures import Period

MOST_LABELS = 6


@dataclass(frozen=True)
class Point:
    period: Period
    x: int
    y: int | None
    """None where there were too few sums for a percentage."""
    is_labelled: bool

    @property
    def day(self) -> str:
        return date_format(self.period.last_day, "j M")


@dataclass(frozen=True)
class Chart:
    points: Sequence[Point]

    @property
    def dots(self) -> list[Point]:
        return [point for point in self.points if point.y is not None]

    @property
    def lines(self) -> list[tuple[Point, Point]]:
        return list(pairwise(self.dots))


def plot(periods: Sequence[Period], *, left: int, right: int, top: int, bottom: int) -> Chart:
    every = ceil(len(periods) / MOST_LABELS)
    last = len(periods) - 1
    points = []
    for index, period in enumerate(periods):
        percent = period.accuracy.percent
        x = round(left + (right - left) * (index / last if last else 0.5))
        y = None if percent is None else round(bottom - (bottom - top) * percent / 100)
        points.append(Point(period, x, y, is_labelled=(last - index) % every == 0))
    return Chart(points)
