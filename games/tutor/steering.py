"""Leaning toward the families that a child needs: whose hand they score, and the order of its steps."""

from collections.abc import Callable, Mapping, Sequence
from itertools import permutations
from math import inf
from random import Random

from games.engine.rules import Tally
from games.maths import Family, Problem, helpful_order
from games.maths.families import STANDARDS
from games.maths.mastery import weak_families
from games.tutor.chain import Chain
from games.tutor.question import Level
from games.tutor.tutor import Tutor

Needs = Mapping[Family | None, float]
Known = Callable[[Problem], bool]

FOCUS_SHARE = 0.75
"""The rest of a focused assignment follows the child's own needs, so that other facts stay in view."""
LONGEST_REORDERED = 4
LONGEST_ASKED_IN_FULL = 7
"""Seven addends are the six steps that a showdown has room for."""

UNMET_WEIGHT = 0.02
AFTER_A_MISS, AFTER_A_RIGHT = 50.0, 0.3
"""What each recent try multiplies a family's weight by. Steep, as 150 sums hold only about 25 deals."""
MOST_WEIGHT = 0.25
"""So that two weak families share the practice evenly."""
REST_SHARE = 0.25
"""How often the families already named stand aside, for variety and to find a second weakness."""


def draw_needs(tutor: Tutor, chance: Random) -> Needs:
    """A random ranking, in which each family comes first in proportion to its weight."""
    if not tutor.steered:
        # The pack is shuffled plainly, but an adult who names a focus still gets it in the scorekeeping.
        return {tutor.focus: inf} if tutor.focus else {}
    recent = tutor.digest.recent
    needs: dict[Family | None, float] = {
        name: _weight(recent.get(name, ())) / chance.gammavariate(1, 1) for name in STANDARDS
    }
    if chance.random() < REST_SHARE:
        needs |= dict.fromkeys(weak_families(recent), 0.0)
    if tutor.focus and chance.random() < FOCUS_SHARE:
        needs[tutor.focus] = inf
    return needs


def _weight(results: Sequence[bool]) -> float:
    rights = sum(results)
    return min(UNMET_WEIGHT * AFTER_A_RIGHT**rights * AFTER_A_MISS ** (len(results) - rights), MOST_WEIGHT)


def plan(tally: Tally, level: Level, knows: Known, needs: Needs) -> Chain:
    """The chain of adding a tally: it reuses the most answered steps, then leans toward the child's needs."""
    addends = tally.score.addends
    if len(addends) > LONGEST_REORDERED or not tally.score.cards:
        level = Level.STEPS
    if level is not Level.STEPS or len(addends) == 2:
        return Chain(tally, tuple(range(len(addends))), level)
    orders = [helpful_order(addends)]
    if len(addends) > LONGEST_ASKED_IN_FULL:
        # The early steps are only shown, so the easy tens go there and the child adds the rest.
        orders = [tuple(sorted(orders[0], key=lambda index: addends[index] % 10 != 0))]
    elif len(addends) <= LONGEST_REORDERED:
        orders += (order for order in permutations(range(len(addends))) if order[0] < order[1])
    chains = (Chain(tally, order, level) for order in orders)
    return max(chains, key=lambda chain: (sum(map(knows, chain.steps_left)), appeal(chain, knows, needs)))


def appeal(chain: Chain, knows: Known, needs: Needs) -> list[float]:
    """How much the child needs each new step, neediest first."""
    fresh = (step for step in chain.steps_left if not knows(step))
    return sorted((needs.get(step.family, 0.0) for step in fresh), reverse=True) if needs else []
