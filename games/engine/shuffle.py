"""Repeatable chance. Python keeps `random()` stable between versions, but not `shuffle` or `choice`."""

from collections.abc import Iterable
from random import Random
from typing import TypeVar

T = TypeVar("T")


def chance(seed: int, *labels: object) -> Random:
    """A generator of its own for each use of a seed, such as `chance(seed, "deal", round)`."""
    return Random("/".join(map(str, (seed, *labels))))


def shuffled(items: Iterable[T], generator: Random) -> tuple[T, ...]:
    """A Fisher-Yates shuffle that uses `random()` alone, so stored games replay on any Python."""
    order = list(items)
    for last in range(len(order) - 1, 0, -1):
        other = int(generator.random() * (last + 1))
        order[last], order[other] = order[other], order[last]
    return tuple(order)
