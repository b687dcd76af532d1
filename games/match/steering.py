"""Leaning toward the families that a child needs: the opening cards, whose hand they score, and its order."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations, permutations
from math import inf
from random import Random
from statistics import fmean
from typing import Any

from games.engine.cards import Card, Cards, without
from games.engine.rules import AnyRules, Tally
from games.engine.shuffle import shuffled
from games.match.work import Person, Sums, Task
from games.maths import Family, family, helpful_order
from games.maths.learner import Level
from games.maths.mastery import weak_families

Needs = Mapping[Family, float]

FOCUS_SHARE = 0.75
"""The rest of a focused session follows the child's own needs, so that other facts stay in view."""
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
HIGH_PAIR_DISCOUNT = 6
"""Players collect high cards, so their sums come up anyway and a deal is better spent on low ones."""


def draw_needs(person: Person, chance: Random) -> Needs:
    """A random ranking, in which each family comes first in proportion to its weight."""
    if not person.steered:
        # The pack is shuffled plainly, but an adult who names a focus still gets it in the scorekeeping.
        return {person.focus: inf} if person.focus else {}
    recent = person.learner.recent
    needs = {name: _weight(recent.get(name, ())) / chance.gammavariate(1, 1) for name in Family}
    if chance.random() < REST_SHARE:
        needs |= dict.fromkeys(weak_families(recent), 0.0)
    if person.focus and chance.random() < FOCUS_SHARE:
        needs[person.focus] = inf
    return needs


def _weight(results: Sequence[bool]) -> float:
    rights = sum(results)
    return min(UNMET_WEIGHT * AFTER_A_RIGHT**rights * AFTER_A_MISS ** (len(results) - rights), MOST_WEIGHT)


def practice_deal(rules: AnyRules, options: Any, seats: int, needs: Needs, chance: Random) -> Cards:
    """A whole pack that gives every seat a suited pair of one family; empty for a plain shuffle."""
    pack = rules.pack(options, seats)
    on_offer = _suited_pairs(rules, pack)
    if not needs or not on_offer:
        return ()
    worth = _worth_dealing(rules, pack)
    wanted = max(on_offer, key=lambda name: needs.get(name, 0.0) * worth[name])
    pairs: list[Cards] = []
    rest = shuffled(pack, chance)
    for first, second in shuffled(on_offer[wanted], chance):
        if first in rest and second in rest:
            pairs.append(shuffled((first, second), chance))
            rest = without(without(rest, first), second)
            if len(pairs) == seats:
                # Shuffled again because the pairs found first are likelier to be of the commoner kind.
                return rules.practice_pack(options, seats, shuffled(pairs, chance), rest)
    return ()


@cache
def _suited_pairs(rules: AnyRules, pack: Cards) -> dict[Family, list[tuple[Card, Card]]]:
    pairs = defaultdict(list)
    for first, second in combinations(pack, 2):
        if first.suit is second.suit:
            pairs[family(rules.points(first), rules.points(second))].append((first, second))
    return dict(pairs)


@cache
def _worth_dealing(rules: AnyRules, pack: Cards) -> dict[Family, float]:
    totals = {
        name: fmean(sum(map(rules.points, pair)) for pair in pairs)
        for name, pairs in _suited_pairs(rules, pack).items()
    }
    return {name: (10 / max(total, 10)) ** HIGH_PAIR_DISCOUNT for name, total in totals.items()}


def plan(tally: Tally, level: Level, sums: Sums, needs: Needs) -> Task:
    """The task of adding a tally: it reuses the most answered steps, then leans toward the child's needs."""
    addends = tally.score.addends
    if len(addends) > LONGEST_REORDERED or not tally.score.cards:
        level = Level.STEPS
    if level is not Level.STEPS or len(addends) == 2:
        return Task(tally, tuple(range(len(addends))), level)
    orders = [helpful_order(addends)]
    if len(addends) > LONGEST_ASKED_IN_FULL:
        # The early steps are only shown, so the easy tens go there and the child adds the rest.
        orders = [tuple(sorted(orders[0], key=lambda index: addends[index] % 10 != 0))]
    elif len(addends) <= LONGEST_REORDERED:
        orders += (order for order in permutations(range(len(addends))) if order[0] < order[1])
    tasks = (Task(tally, order, level) for order in orders)
    return max(tasks, key=lambda task: (_steps_reused(task, sums), appeal(task, sums, needs)))


def appeal(task: Task, sums: Sums, needs: Needs) -> list[float]:
    """How much the child needs each new step, neediest first."""
    fresh = (step for step in task.steps_left if not sums.knows(step))
    return sorted((needs.get(family(*step), 0.0) for step in fresh), reverse=True) if needs else []


def _steps_reused(task: Task, sums: Sums) -> int:
    return sum(map(sums.knows, task.steps_left))
