"""Which game gives the practice that a child is missing, worked out from the games themselves."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from classroom.reports.figures import Fact
from games.catalogue import CATALOGUE
from games.match.steering import practice_deal
from games.match.yields import askable_facts, practice_yield
from games.maths import Family, family
from games.models import Player
from games.play.opening import options_for

LEAST_SHARE = 0.01


def best_game(focus: Family, players: Sequence[Player]) -> str | None:
    """The game with most of the family's facts, then one whose deal can lean to it, then the richest in it.

    Facts come first because Thirty-One, say, is rich in doubles but has hardly any besides 10 + 10.
    """
    options = {slug: options_for(slug, {}, players) for slug in CATALOGUE}
    merits = {slug: _merit(slug, options[slug], focus) for slug in CATALOGUE}
    # A share is found by playing the game, which is slow, so only the best placed games are played.
    for merit in sorted(set(merits.values()), reverse=True):
        placed = (slug for slug in CATALOGUE if merits[slug] == merit)
        shares = {slug: practice_yield(slug, **options[slug]).families.get(focus, 0) for slug in placed}
        if max(shares.values()) >= LEAST_SHARE:
            return max(shares, key=lambda slug: shares[slug])
    return None


def _merit(slug: str, options: dict[str, Any], focus: Family) -> tuple[int, bool]:
    game = CATALOGUE[slug]
    needs = {each: float(each is focus) for each in Family}
    leaning_pack = practice_deal(
        game.rules, game.rules.read_options(options), game.usual_seats, needs, Random(0)
    )
    return sum(family(*fact) is focus for fact in askable_facts(slug, **options)), bool(leaning_pack)


def games_with(facts: Iterable[Fact]) -> dict[str, list[Fact]]:
    """Gives each fact to the first game in the catalogue that has it."""
    wanted, found = set(facts), {}
    for slug in CATALOGUE:
        if wanted and (offered := wanted & askable_facts(slug)):
            found[slug] = sorted(offered)
            wanted -= offered
    return found
