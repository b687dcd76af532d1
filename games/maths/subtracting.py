"""Ways to subtract. Each is "think addition": the ten frame or number line of a sum, with a part missing."""

from games.maths.families import Family, family
from games.maths.pictures import Counters, Frames, NumberLine, Side, Tiles
from games.maths.strategy import Equation, Method, Strategy, equations, framed, next_ten

MOST_SMALL_HOPS = 12
MOST_COUNTED = 2


def subtraction_strategies(known: int, total: int) -> tuple[Strategy, ...]:
    """Ways to solve known + ? = total, the main one first."""
    missing = total - known
    if known < 0 or missing < 0:
        raise ValueError(f"nothing can be added to {known} to make {total}")
    asked = (Equation((known, missing), asks_last_term=True),)
    numbers = {"start": known, "end": total}
    there, gap = Counters(Side.FIRST, known), Counters(Side.SECOND, missing, outline=True)

    def line(*hops: int) -> NumberLine:
        return NumberLine(known, hops, end_is_known=True)

    if not missing:
        picture = Frames(((there,),)) if known <= 10 else Tiles((), (known,), 0)
        return (Strategy(Method.ALREADY_THERE, picture, asked, numbers),)
    ways = {}
    ten = next_ten(known)
    # In 3 + ? = 13, the stop at 10 would show the answer.
    if known % 10 and ten < total and ten != missing:
        hops = (ten - known, total - ten)
        working = equations((known, hops[0]), (ten, hops[1]), hops)
        ways[Method.UP_THROUGH_TEN] = Strategy(
            Method.UP_THROUGH_TEN, line(*hops), working, {**numbers, "ten": ten}
        )
    if total <= 20:
        ways[Method.FILL_THE_GAPS] = Strategy(Method.FILL_THE_GAPS, framed(there, gap), asked, numbers)
    if missing <= MOST_SMALL_HOPS:
        ways[Method.COUNT_UP] = Strategy(Method.COUNT_UP, line(*[1] * missing), asked, numbers)
    if (method := _main_method(known, missing)) in ways:
        return ways.pop(method), *ways.values()
    if method:
        apart = Frames(((there,), (gap,)))
        lines = equations((known, known), (known, missing - known)) if method is Method.NEAR_HALF else asked
        picture = framed(there, gap) if method is Method.COUNT_BACK else apart
        ways.pop(Method.FILL_THE_GAPS)
        return Strategy(method, picture, lines, numbers | {"double": 2 * known}), *ways.values()
    return tuple(ways.values()) or (Strategy(Method.HOW_FAR, line(missing), asked, numbers),)


def _main_method(known: int, missing: int) -> Method | None:
    """For a fact, the one that undoes its family's way of adding."""
    match family(known, missing):
        case Family.ZERO if missing <= 10:
            return Method.TAKE_NOTHING
        case Family.DOUBLES:
            return Method.HALF
        case Family.PLUS_TEN:
            return Method.TEEN_APART
        case Family.COUNT_ON:
            return Method.COUNT_UP if missing <= MOST_COUNTED else Method.COUNT_BACK
        case Family.NEAR_DOUBLES:
            return Method.NEAR_HALF
    return None
