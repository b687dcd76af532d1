"""Practice deals: one honest pack, ordered so that every seat opens with a pair that a child needs."""

from collections import defaultdict
from functools import cache
from itertools import combinations
from random import Random
from statistics import fmean
from typing import Any

from games.engine.cards import Card, Cards, without
from games.engine.rules import AnyRules
from games.engine.shuffle import shuffled
from games.maths import Family, family
from games.tutor.steering import Needs

HIGH_PAIR_DISCOUNT = 6
"""Players collect high cards, so their sums come up anyway and a deal is better spent on low ones."""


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
