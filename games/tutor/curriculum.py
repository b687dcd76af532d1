"""The order in which families open to a child. Placement is the first days' play, and never a test."""

from collections.abc import Mapping

from games.maths import Family, Operation
from games.maths.families import SUBTRACTION_OF
from games.maths.mastery import Grade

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


def opened(operation: Operation, already: int, grades: Mapping[Family, str]) -> int:
    """How many families are open: one more than the last that the child can do, slowly or not."""
    order = TEACHING_ORDER[operation]
    able = [place for place, name in enumerate(order) if _can_do(grades.get(name, ""))]
    return min(max(already, OPEN_AT_FIRST, *(place + 2 for place in able)), len(order))


def is_stuck_on(grades: str) -> bool:
    latest = grades[-LOOKED_AT:]
    return len(latest) >= 3 and not _can_do(grades) and latest.count(Grade.WRONG) >= 2


def _can_do(grades: str) -> bool:
    latest = grades[-LOOKED_AT:]
    rights = len(latest) - latest.count(Grade.WRONG)
    return rights >= 2 and 2 * rights >= len(latest) + (len(latest) < LOOKED_AT)
