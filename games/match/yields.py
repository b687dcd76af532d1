"""What practice a game gives, worked out by playing it."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Any

from games.bots import Strength
from games.engine import GAMES
from games.engine.pairing import PairGame
from games.engine.shuffle import chance
from games.match.autoplay import autoplay
from games.match.match import Chair, Match
from games.match.work import Person
from games.maths import Family

SUMS_SAMPLED = 300
ACTIONS_AT_MOST = 2500
SEATS = 3


@dataclass(frozen=True, slots=True)
class Yield:
    families: dict[Family, float]
    """Each family's share of the sums, commonest first."""
    facts: frozenset[tuple[int, int]]
    """The facts (0-10 + 0-10, smaller first) that the game can ask."""
    sums_per_ten_minutes: int


@cache
def practice_yield(slug: str, **options: Any) -> Yield:
    """From seeded games at the Steps level against easy bots, at the pace that `autoplay` assumes."""
    rules = GAMES[slug]
    seats = min(rules.seat_counts_for(rules.read_options(options)), key=lambda count: abs(count - SEATS))
    person, generator = Person(), chance(0, "yield")
    families: Counter[Family] = Counter()
    seconds, actions = 0.0, 0
    while families.total() < SUMS_SAMPLED and actions < ACTIONS_AT_MOST:
        chairs = [Chair(Strength.EASY) for _ in range(seats)]
        chairs[0].person = Person(learner=person.learner)
        match = Match.start(rules, chairs, generator.getrandbits(48), options)
        times = list(autoplay(match, 0, generator))
        seconds, actions = seconds + times[-1], actions + len(times)
        families.update(made.question.family for made in match.journal.tries if made.question.family)
    shares = {name: count / families.total() for name, count in families.most_common()}
    return Yield(shares, askable_facts(slug, **options), round(600 * families.total() / seconds))


@cache
def askable_facts(slug: str, **options: Any) -> frozenset[tuple[int, int]]:
    """Every fact made by two cards that count together, since a sample would miss the rare ones."""
    rules = GAMES[slug]
    chosen = rules.read_options(options)
    scores = [rules.score(cards) for cards in combinations(rules.pack(chosen, SEATS), 2)]
    if isinstance(rules, PairGame):
        scores = [score for score in scores if score.total == rules.pair_total(chosen)]
    pairs = (score.addends for score in scores if len(score.addends) == 2)
    return frozenset((min(pair), max(pair)) for pair in pairs if max(pair) <= 10)
