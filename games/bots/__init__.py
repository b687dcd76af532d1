"""The computer's players, one for each game. Pure: a bot knows only what its seat has seen."""

from typing import Any

from games.bots.bot import Bot, Strength, Turn
from games.bots.golf import GolfBot
from games.bots.thirty_one import ThirtyOneBot
from games.engine import GAMES

BOTS: dict[str, Bot[Any]] = {
    "thirty-one": ThirtyOneBot(GAMES["thirty-one"]),
    "golf": GolfBot(),
}

__all__ = ["BOTS", "Bot", "Strength", "Turn"]
