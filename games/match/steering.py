"""Leaning toward the families that a child needs: the opening cards, whose hand they score, and its order."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from itertools import combinations, permutations
from random import Random
from typing import Any

from games.engine.cards import Card, Cards, without
from games.engine.rules import AnyRules, Tally
from games.engine.shuffle import shuffled
from games.match.work import Person, Sums, Task
from games.maths import Family, family, helpful_order
from games.maths.learner import Level

Needs = Mapping[Family, float]

FOCUS_SHARE = 0.75
"""The rest of a focused session follows the child's own needs, so that other facts stay in view."""
LONGEST_REORDERED = 4


def draw_needs(person: Person, chance: Random) -> Needs:
    """Thompson sampling: a plausible miss rate for each family, so that the unmet get a turn too."""
    if not person.steered:
        return {}
    needs = {}
    for name in Family:
        results = person.learner.recent.get(name, [])
        needs[name] = chance.betavariate(1 + results.count(False), 1 + results.count(True))
    if person.focus and chance.random() < FOCUS_SHARE:
        needs[person.focus] = 2.0
    return needs


def practice_deal(rules: AnyRules, options: Any, seats: int, needs: Needs, chance: Random) -> Cards:
    """A whole pack that gives every seat a suited pair of one family; empty for a plain shuffle."""
    pack = rules.pack(options, seats)
    on_offer = _suited_pairs(rules, pack)
    if not needs or not on_offer:
        return ()
    pairs: list[Cards] = []
    rest = shuffled(pack, chance)
    for first, second in shuffled(on_offer[max(on_offer, key=needs.__getitem__)], chance):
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


def plan(tally: Tally, level: Level, sums: Sums, needs: Needs) -> Task:
    """The task of adding a tally: it reuses the most answered steps, then leans toward the child's needs."""
    addends = tally.score.addends
    if len(addends) > LONGEST_REORDERED or not tally.score.cards:
        level = Level.STEPS
    if level is not Level.STEPS or len(addends) == 2:
        return Task(tally, tuple(range(len(addends))), level)
    orders = [helpful_order(addends)]
    if len(addends) <= LONGEST_REORDERED:
        orders += permutations(range(len(addends)))
    tasks = (Task(tally, order, level) for order in orders)
    return max(tasks, key=lambda task: (_steps_reused(task, sums), appeal(task, sums, needs)))


def appeal(task: Task, sums: Sums, needs: Needs) -> list[float]:
    """How much the child needs each new step, neediest first."""
    fresh = (step for step in task.steps_left if not sums.knows(step))
    return sorted((needs.get(family(*step), 0.0) for step in fresh), reverse=True) if needs else []


def _steps_reused(task: Task, sums: Sums) -> int:
    return sum(map(sums.knows, task.steps_left))
