"""Rungs 2 and 3 of “Show my sum”. With `missing=True` the last addend is the unknown."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django import template

from games.hints.captions import caption, describe
from games.hints.drawing import UNKNOWN, draw
from games.maths.strategies import (
    Equation,
    Strategy,
    missing_addend_strategies,
    strategies,
    worked_lines,
    worked_missing_lines,
)

register = template.Library()


class Line(NamedTuple):
    """An equation as text, in three parts so that what it asks for can stand out."""

    before: str
    asked: str
    after: str


@register.inclusion_tag("hints/strategy.html")
def strategy_hint(addends: Sequence[int], way: int = 0, missing: bool = False) -> dict[str, Any]:
    ways = _strategies(addends, missing)
    strategy = ways[way % len(ways)]
    name, sentence = caption(strategy)
    return {
        "name": name,
        "sentence": sentence,
        "canvas": draw(strategy.picture),
        "description": describe(strategy),
        "question": _written(strategy.question, solved=False),
    }


@register.inclusion_tag("hints/worked.html")
def worked_sum(addends: Sequence[int], missing: bool = False) -> dict[str, Any]:
    strategy = _strategies(addends, missing)[0]
    equations = worked_missing_lines(sum(addends[:-1]), sum(addends)) if missing else worked_lines(addends)
    *steps, result = (_written(equation, solved=True) for equation in equations)
    context: dict[str, Any] = {"steps": steps, "result": result}
    # A chain of steps takes the room that a picture would need.
    if missing or len(addends) == 2:
        context |= {"canvas": draw(strategy.picture, solved=True), "description": describe(strategy)}
    return context


def _strategies(addends: Sequence[int], missing: bool) -> tuple[Strategy, ...]:
    return missing_addend_strategies(sum(addends[:-1]), sum(addends)) if missing else strategies(addends)


def _written(equation: Equation, solved: bool) -> Line:
    first, *others = equation.terms
    signed = [str(first), *(f"− {-term}" if term < 0 else f"+ {term}" for term in others)]
    if equation.asks_last_term:
        asked = str(others[-1]) if solved else UNKNOWN
        return Line(f"{' '.join(signed[:-1])} + ", asked, f" = {equation.total}")
    return Line(f"{' '.join(signed)} = ", str(equation.total) if solved else UNKNOWN, "")
