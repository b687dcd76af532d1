"""The games that the site offers, in the order that it offers them."""

from games.catalogue import golf, thirty_one
from games.catalogue.entry import Game

CATALOGUE: dict[str, Game] = {game.slug: game for game in (thirty_one.GAME, golf.GAME)}

__all__ = ["CATALOGUE", "Game"]
