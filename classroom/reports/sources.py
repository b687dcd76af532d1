"""Which game gives the practice that a child is missing, worked out by playing the games."""

from collections.abc import Iterable

from classroom.reports.figures import Fact
from games.catalogue import CATALOGUE
from games.match.yields import practice_yield
from games.maths import Family


def best_game(family: Family) -> str | None:
    """The game in which the family has the largest share of the sums."""
    shares = {slug: practice_yield(slug).families.get(family, 0) for slug in CATALOGUE}
    best = max(shares, key=lambda slug: shares[slug])
    return best if shares[best] else None


def games_with(facts: Iterable[Fact]) -> dict[str, list[Fact]]:
    """Shares the facts out among few games, the one that has most of them first."""
    wanted, found = set(facts), {}
    while wanted:
        offers = {slug: wanted.intersection(practice_yield(slug).facts) for slug in CATALOGUE}
        best = max(offers, key=lambda slug: len(offers[slug]))
        if not offers[best]:
            break
        found[best] = sorted(offers[best])
        wanted -= offers[best]
    return found
