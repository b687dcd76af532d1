"""Which game gives the practice that a child is missing, worked out from the games themselves."""

from collections.abc import Iterable, Sequence
from random import Random

from classroom.reports.figures import Fact
from games.catalogue import CATALOGUE
from games.match.steering import practice_deal
from games.match.yields import practice_yield
from games.maths import Family, family
from games.models import Player
from games.play.opening import options_for

LEAST_SHARE = 0.01


def best_game(focus: Family, players: Sequence[Player]) -> str | None:
    """The game with most of the family's facts, then one whose deal can lean to it, then the richest in it.

    Facts come first because Thirty-One, say, is rich in doubles but has hardly any besides 10 + 10.
    """
    merits = {}
    for slug, game in CATALOGUE.items():
        options = options_for(slug, {}, players)
        practice = practice_yield(slug, **options)
        if (share := practice.families.get(focus, 0)) >= LEAST_SHARE:
            needs = {each: float(each is focus) for each in Family}
            rules = game.rules
            leans = practice_deal(rules, rules.read_options(options), game.usual_seats, needs, Random(0))
            merits[slug] = (sum(family(*fact) is focus for fact in practice.facts), bool(leans), share)
    return max(merits, key=lambda slug: merits[slug], default=None)


def games_with(facts: Iterable[Fact]) -> dict[str, list[Fact]]:
    """Gives each fact to the first game in the catalogue that has it."""
    wanted, found = set(facts), {}
    for slug in CATALOGUE:
        if wanted and (offered := wanted & practice_yield(slug).facts):
            found[slug] = sorted(offered)
            wanted -= offered
    return found
