"""The games that the site offers, in the order that it offers them."""

from games.catalogue import blitz, crazy_eights, double_war, golf, salute, speed, spoons, thirteen, thirty_one
from games.catalogue.entry import Game

_GAMES = (
    thirty_one.GAME,
    double_war.GAME,
    salute.GAME,
    golf.GAME,
    blitz.GAME,
    crazy_eights.GAME,
    speed.GAME,
    spoons.GAME,
    thirteen.GAME,
)
CATALOGUE: dict[str, Game] = {game.slug: game for game in _GAMES}

__all__ = ["CATALOGUE", "Game"]
