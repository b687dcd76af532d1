"""Addition and subtraction are reported apart, and subtraction goes unmentioned until there is some."""

from collections.abc import Mapping
from typing import NamedTuple

from classroom.reports.figures import Accuracy
from games.maths import Operation


class Tabs(NamedTuple):
    shown: Operation
    offered: tuple[Operation, ...]
    """Empty where there is only addition."""


def tabs(asked_for: str | None, sums: Mapping[Operation, int]) -> Tabs:
    """A report shows one operation: the one asked for, or else the one with most sums."""
    shown = next((each for each in Operation if each == asked_for), max(sums, key=sums.__getitem__))
    has_subtraction = sums[Operation.SUBTRACTION] or shown is Operation.SUBTRACTION
    return Tabs(shown, tuple(Operation) if has_subtraction else ())


class Part(NamedTuple):
    operation: Operation
    accuracy: Accuracy
    is_labelled: bool


def parts(accuracies: Mapping[Operation, Accuracy]) -> list[Part]:
    """For a page that shows them side by side: those with any sum, or else addition."""
    played = [each for each in Operation if accuracies[each].sums] or [Operation.ADDITION]
    return [Part(each, accuracies[each], Operation.SUBTRACTION in played) for each in played]
