"""Fact families: sums that one strategy solves, and the standards that they practise."""

from enum import StrEnum


class Operation(StrEnum):
    ADDITION = "addition"
    SUBTRACTION = "subtraction"


class Family(StrEnum):
    ZERO = "zero"
    TEN_MORE = "ten-more"
    TENS_AND_ONES = "tens-and-ones"
    CROSSING_A_TEN = "crossing-a-ten"
    DOUBLES = "doubles"
    PAIRS_TO_TEN = "pairs-to-ten"
    PLUS_TEN = "plus-ten"
    COUNT_ON = "count-on"
    NEAR_DOUBLES = "near-doubles"
    MAKING_TEN = "making-ten"
    SMALL_SUMS = "small-sums"
    ALL_OR_NOTHING = "all-or-nothing"
    BIG_DIFFERENCES = "big-differences"
    HALVES = "halves"
    FROM_TEN = "from-ten"
    TEENS_AND_TEN = "teens-and-ten"
    COUNT_UP_OR_BACK = "count-up-or-back"
    NEAR_HALVES = "near-halves"
    THROUGH_TEN = "through-ten"
    SMALL_DIFFERENCES = "small-differences"

    @property
    def operation(self) -> Operation:
        return Operation.ADDITION if self in SUBTRACTION_OF else Operation.SUBTRACTION

    @property
    def standards(self) -> tuple[str, ...]:
        """The Common Core standards that these sums practise."""
        return STANDARDS.get(self, SUBTRACTION_STANDARDS)


STANDARDS: dict[Family, tuple[str, ...]] = {
    Family.ZERO: ("1.OA.C.6",),
    Family.TEN_MORE: ("1.NBT.C.5",),
    Family.TENS_AND_ONES: ("1.NBT.C.4", "2.NBT.B.5"),
    Family.CROSSING_A_TEN: ("1.NBT.C.4", "2.NBT.B.5"),
    Family.DOUBLES: ("1.OA.C.6", "2.OA.B.2"),
    Family.PAIRS_TO_TEN: ("1.OA.C.6",),
    Family.PLUS_TEN: ("1.OA.C.6",),
    Family.COUNT_ON: ("1.OA.C.5",),
    Family.NEAR_DOUBLES: ("1.OA.C.6", "2.OA.B.2"),
    Family.MAKING_TEN: ("1.OA.C.6", "2.OA.B.2"),
    Family.SMALL_SUMS: ("1.OA.C.6",),
}
SEVERAL_ADDENDS_STANDARDS = ("1.OA.B.3",)
SUBTRACTION_STANDARDS = ("1.OA.B.4", "1.OA.C.6", "2.OA.B.2")

SUBTRACTION_OF = {
    Family.ZERO: Family.ALL_OR_NOTHING,
    Family.TEN_MORE: Family.BIG_DIFFERENCES,
    Family.TENS_AND_ONES: Family.BIG_DIFFERENCES,
    Family.CROSSING_A_TEN: Family.BIG_DIFFERENCES,
    Family.DOUBLES: Family.HALVES,
    Family.PAIRS_TO_TEN: Family.FROM_TEN,
    Family.PLUS_TEN: Family.TEENS_AND_TEN,
    Family.COUNT_ON: Family.COUNT_UP_OR_BACK,
    Family.NEAR_DOUBLES: Family.NEAR_HALVES,
    Family.MAKING_TEN: Family.THROUGH_TEN,
    Family.SMALL_SUMS: Family.SMALL_DIFFERENCES,
}
"""Subtraction is taught as "think addition", so each of its families undoes one of addition's."""


def family(a: int, b: int) -> Family:
    """The first family that fits a + b, whichever way round it is asked."""
    small, large = sorted((a, b))
    if small < 0:
        raise ValueError(f"{small} is below zero, so it is in no fact family")
    if small == 0:
        return Family.ZERO
    if large > 10:
        if small == 10:
            return Family.TEN_MORE
        return Family.TENS_AND_ONES if small % 10 + large % 10 <= 9 else Family.CROSSING_A_TEN
    if small == large:
        return Family.DOUBLES
    if small + large == 10:
        return Family.PAIRS_TO_TEN
    if large == 10:
        return Family.PLUS_TEN
    if small <= 2:
        return Family.COUNT_ON
    if large - small == 1 and large <= 7:
        return Family.NEAR_DOUBLES
    return Family.MAKING_TEN if small + large > 10 else Family.SMALL_SUMS
