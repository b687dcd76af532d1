"""What a wrong answer looks like. Causes overlap, so a pattern is a likeness and never a proof."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from games.engine import GAMES, AnyRules, Card
from games.engine.rules import Kind, Slip
from games.maths.problem import Problem


class Pattern(StrEnum):
    ONE_UNDER = "one-under"
    ONE_OVER = "one-over"
    DROPPED_TEN = "dropped-ten"
    BOTH_COLUMNS_WRITTEN = "both-columns-written"
    DIGITS_REVERSED = "digits-reversed"
    DIGITS_ADDED = "digits-added"
    CARD_LEFT_OUT = "card-left-out"
    SUBTRACTED = "subtracted"
    MULTIPLIED = "multiplied"
    ADDED_INSTEAD = "added-instead"
    COUNTED_THE_START = "counted-the-start"
    SMALLER_FROM_LARGER = "smaller-from-larger"
    OTHER_SUIT = "other-suit"
    ACE_AS_ONE = "ace-as-one"
    ACE_AS_ELEVEN = "ace-as-eleven"
    KING_AS_TEN = "king-as-ten"

    @property
    def is_rule_slip(self) -> bool:
        """Right adding of the wrong numbers, which says nothing about the child's arithmetic."""
        return self in RULE_SLIPS


RULE_SLIPS = frozenset(Pattern(slip) for slip in Slip)


def diagnose(
    addends: Problem | Sequence[int],
    answer: int,
    cards: Sequence[Card] | None = None,
    rules: AnyRules | None = None,
) -> Pattern | None:
    """The likeliest pattern behind a wrong answer; None if it is right or nothing fits.

    Bare addends ask for their total. Give `cards`, the whole hand, only where
    the child was not shown the numbers.
    """
    problem = addends if isinstance(addends, Problem) else Problem(tuple(addends))
    if answer == problem.answer:
        return None
    for pattern, mistaken in arithmetic_mistakes(problem):
        if answer == mistaken:
            return pattern
    if cards:
        for game in [rules] if rules else _games_that_score(cards, problem.addends):
            for slip, mistaken in game.slips(tuple(cards)):
                if answer == mistaken:
                    return Pattern(slip)
    return None


def _games_that_score(cards: Sequence[Card], addends: Sequence[int]) -> list[AnyRules]:
    return [game for game in GAMES.values() if sorted(game.score(cards).addends) == sorted(addends)]


def arithmetic_mistakes(problem: Problem) -> Iterator[tuple[Pattern, int]]:
    """The answer that each pattern leads to, likeliest first."""
    yield Pattern.ONE_UNDER, problem.answer - 1
    if problem.kind is Kind.TOTAL:
        yield Pattern.ONE_OVER, problem.answer + 1
        yield from _adding_mistakes(problem.addends)
        return
    total, known = problem.total, problem.total - problem.answer
    yield Pattern.COUNTED_THE_START, problem.answer + 1
    yield Pattern.ADDED_INSTEAD, total + known
    if total % 10 < known % 10:
        yield Pattern.SMALLER_FROM_LARGER, (total // 10 - known // 10) * 10 + known % 10 - total % 10


def _adding_mistakes(addends: Sequence[int]) -> Iterator[tuple[Pattern, int]]:
    total = sum(addends)
    ones = sum(addend % 10 for addend in addends)
    tens = sum(addend // 10 for addend in addends)
    if tens and ones >= 10:
        yield Pattern.DROPPED_TEN, total - 10
        yield Pattern.BOTH_COLUMNS_WRITTEN, int(f"{tens}{ones}")
    if 10 < total < 100 and total % 10:
        yield Pattern.DIGITS_REVERSED, int(str(total)[::-1])
    for addend in addends:
        yield Pattern.CARD_LEFT_OUT, total - addend
    if tens:
        yield Pattern.DIGITS_ADDED, sum(int(digit) for addend in addends for digit in str(addend))
    if len(addends) == 2:
        yield Pattern.SUBTRACTED, abs(addends[0] - addends[1])
        yield Pattern.MULTIPLIED, addends[0] * addends[1]
    if ones > 10:
        # With no tens column to carry into, 8 + 5 = 3 is more likely a subtraction.
        yield Pattern.DROPPED_TEN, total - 10
