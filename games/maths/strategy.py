"""A way to work out a problem, as data, and the parts that such ways are made from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from games.maths.pictures import Counters, Frames, NumberLine, Picture


class Method(StrEnum):
    ADD_NOTHING = "add-nothing"
    COUNT_ON = "count-on"
    PUT_TOGETHER = "put-together"
    FILL_THE_FRAME = "fill-the-frame"
    DOUBLE = "double"
    NEAR_DOUBLE = "near-double"
    EVEN_OUT = "even-out"
    MAKE_TEN = "make-ten"
    PRETEND_TEN = "pretend-ten"
    TEN_AND_ONES = "ten-and-ones"
    ONE_MORE_TEN = "one-more-ten"
    TENS_THEN_ONES = "tens-then-ones"
    ONES_MAKE_TEN = "ones-make-ten"
    NEXT_TEN = "next-ten"
    JUMP = "jump"
    SKIP_ZEROS = "skip-zeros"
    FIND_TEN = "find-ten"
    FIND_DOUBLE = "find-double"
    IN_PARTS = "in-parts"
    JUMP_EACH = "jump-each"
    ALREADY_THERE = "already-there"
    FILL_THE_GAPS = "fill-the-gaps"
    COUNT_UP = "count-up"
    UP_THROUGH_TEN = "up-through-ten"
    HOW_FAR = "how-far"
    TAKE_NOTHING = "take-nothing"
    COUNT_BACK = "count-back"
    HALF = "half"
    NEAR_HALF = "near-half"
    TEEN_APART = "teen-apart"


@dataclass(frozen=True, slots=True)
class Equation:
    terms: tuple[int, ...]
    """A negative term is taken away."""
    asks_last_term: bool = False
    """As a question, it hides its last term and not its total."""
    subtracts: bool = False
    """Whether its last term is taken away even where that is 0."""

    @property
    def total(self) -> int:
        return sum(self.terms)


@dataclass(frozen=True, slots=True)
class Strategy:
    method: Method
    picture: Picture
    lines: tuple[Equation, ...]
    """The working. Only the last line reaches the answer."""
    numbers: Mapping[str, int] = field(default_factory=dict)
    """Those that its sentence names."""

    @property
    def question(self) -> Equation:
        return self.lines[-1]


def equations(*lines: Sequence[int]) -> tuple[Equation, ...]:
    return tuple(Equation(tuple(terms)) for terms in lines)


def along(line: NumberLine) -> tuple[Equation, ...]:
    return equations(*zip(line.stops, line.hops, strict=False))


def next_ten(number: int) -> int:
    return number // 10 * 10 + 10


def framed(*groups: Counters) -> Frames:
    """The counters poured into as many frames as they need."""
    frames: list[list[Counters]] = [[]]
    for group in groups:
        left = group.count
        while left:
            room = 10 - sum(counters.count for counters in frames[-1])
            if room:
                frames[-1].append(Counters(group.side, min(room, left), group.outline))
                left -= min(room, left)
            else:
                frames.append([])
    return Frames(tuple(map(tuple, frames)))
