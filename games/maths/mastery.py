"""What a child's recent tries say about each fact and each family."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from games.maths.diagnosis import Pattern
from games.maths.families import Family

FACT_WINDOW = 5
"""How many of a fact's most recent first tries decide its state."""
MOSTLY = Fraction(2, 3)
FLUENT_TRIES = 2
"""One quick answer may be luck."""
AWAY_MILLISECONDS = 60_000
"""After a longer pause the child was away, and the time says nothing about the fact."""

WINDOW = 20
"""How many of a family's most recent unaided first tries count."""
WEAK_MISSES = 3
WEAK_SHARE = Fraction(1, 4)
RECOVERY_RUN = 10
"""This many right in a row clears a family at once, without waiting for old misses to leave the window."""

REPEATS = 2


class Mark(NamedTuple):
    """How a first try at a fact went."""

    right: bool
    hinted: bool = False
    milliseconds: int | None = None


class FactState(StrEnum):
    NOT_SEEN = "not-seen"
    NEEDS_WORK = "needs-work"
    RIGHT = "right"
    FLUENT = "fluent"


def fact_state(tries: Sequence[Mark], threshold_seconds: float | None) -> FactState:
    """One fact's state from its tries, oldest first. With no threshold, speed is not asked for."""
    recent = tries[-FACT_WINDOW:]
    if not recent:
        return FactState.NOT_SEEN
    known = [each for each in recent if each.right and not each.hinted]
    recovered = len(recent) >= 3 and known[-3:] == list(recent[-3:])
    if not _mostly(len(known), len(recent)) and not recovered:
        return FactState.NEEDS_WORK
    return FactState.FLUENT if _is_fluent(known, threshold_seconds) else FactState.RIGHT


def _is_fluent(known: Sequence[Mark], threshold_seconds: float | None) -> bool:
    if threshold_seconds is None:
        return len(known) >= FLUENT_TRIES
    limit = threshold_seconds * 1000
    away = max(AWAY_MILLISECONDS, limit)
    times = [time for each in known if (time := each.milliseconds) is not None and time <= away]
    quick = sum(time <= limit for time in times)
    return quick >= FLUENT_TRIES and _mostly(quick, len(times))


def _mostly(part: int, whole: int) -> bool:
    """In whole numbers, since a class report asks this thousands of times."""
    return part * MOSTLY.denominator >= whole * MOSTLY.numerator


def weak_families(recent: Mapping[Family, Sequence[bool]]) -> list[Family]:
    """The families that a report names, weakest first.

    Each sequence says whether the family's unaided first tries were right, oldest first.
    """
    windows = {name: results[-WINDOW:] for name, results in recent.items()}
    weak = [name for name, results in windows.items() if _is_weak(results)]
    return sorted(weak, key=lambda name: (-_miss_rate(windows[name]), name))


def _is_weak(results: Sequence[bool]) -> bool:
    misses = len(results) - sum(results)
    recovered = all(results[-RECOVERY_RUN:])
    return misses >= WEAK_MISSES and misses >= WEAK_SHARE * len(results) and not recovered


def _miss_rate(results: Sequence[bool]) -> float:
    """Drawn toward a sound child's rate, so that 14 misses in 20 come before 3 in 4."""
    return (len(results) - sum(results)) / (len(results) + 2)


def repeated_patterns(patterns: Iterable[Pattern | None]) -> list[tuple[Pattern, int]]:
    """The patterns seen often enough to name, with their counts, commonest first."""
    counts = Counter(pattern for pattern in patterns if pattern)
    return [(pattern, count) for pattern, count in counts.most_common() if count >= REPEATS]
