"""Which game gives the practice that a child is missing, worked out from the games themselves."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from games.catalogue import CATALOGUE
from games.match.dealing import practice_deal
from games.match.yields import askable_facts, practice_yield
from games.maths import Family
from games.maths.problem import FACTS
from games.models import Player
from games.play.opening import options_for
from games.tutor import Tutor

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
    tutor = Tutor(focus=focus)
    chosen = game.rules.read_options(options)
    leaning_pack = practice_deal(game.rules, chosen, game.usual_seats, None, 0, tutor, Random(0))
    return sum(FACTS[fact].family is focus for fact in askable_facts(slug, **options)), bool(leaning_pack)


def games_with(facts: Iterable[str]) -> dict[str, list[str]]:
    """Gives each fact to the first game in the catalogue that has it."""
    wanted, found = list(facts), {}
    for slug in CATALOGUE:
        if wanted and (offered := [fact for fact in wanted if fact in askable_facts(slug)]):
            found[slug] = offered
            wanted = [fact for fact in wanted if fact not in offered]
    return found
