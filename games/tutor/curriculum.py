"""The order in which families open to a child. Placement is the first days' play, and never a test."""

from collections.abc import Mapping, Sequence

from games.maths import Family, Operation
from games.maths.families import SUBTRACTION_OF
from games.maths.mastery import Grade
from games.maths.problem import FACTS

_ADDING = (
    Family.ZERO,
    Family.COUNT_ON,
    Family.PLUS_TEN,
    Family.DOUBLES,
    Family.PAIRS_TO_TEN,
    Family.SMALL_SUMS,
    Family.NEAR_DOUBLES,
    Family.MAKING_TEN,
)
TEACHING_ORDER = {
    Operation.ADDITION: _ADDING,
    Operation.SUBTRACTION: tuple(SUBTRACTION_OF[name] for name in _ADDING),
}
OPEN_AT_FIRST = 2
LOOKED_AT = 6
"""How many of a family's latest tries say whether the child can do it."""
RIGHTS_WITH_NO_MISS, RIGHTS_AMONG_MISSES = 2, 4
LARGEST_COUNTED_ON = 2

Window = Sequence[tuple[str, Grade]]


def opened(operation: Operation, already: int, windows: Mapping[Family, Window]) -> int:
    """How many families are open: one more than the last that the child can do, slowly or not.

    All open at once for a child who mostly can, taking the later families together.
    """
    order = TEACHING_ORDER[operation]
    grades = [_telling(name, windows.get(name, ())) for name in order]
    later = "".join(grades[OPEN_AT_FIRST:])
    if len(later) - 3 * later.count(Grade.WRONG) >= RIGHTS_AMONG_MISSES:
        return len(order)
    able = (place + 2 for place, each in enumerate(grades) if _can_do(each))
    return min(max(already, OPEN_AT_FIRST, *able), len(order))


def is_stuck_on(family: Family, window: Window) -> bool:
    grades = _telling(family, window)
    return grades[-LOOKED_AT:].count(Grade.WRONG) >= 2 and not _can_do(grades)


def _telling(family: Family, window: Window) -> str:
    """Knowing 10 + 1 shows only that a child can count on, and not that she has the family."""
    is_first = family in TEACHING_ORDER[family.operation][:OPEN_AT_FIRST]
    return "".join(
        grade for fact, grade in window if is_first or min(FACTS[fact].addends) > LARGEST_COUNTED_ON
    )


def _can_do(grades: str) -> bool:
    latest = grades[-LOOKED_AT:]
    rights = len(latest) - latest.count(Grade.WRONG)
    return rights >= (RIGHTS_WITH_NO_MISS if rights == len(latest) else RIGHTS_AMONG_MISSES)
