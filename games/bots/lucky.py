"""Plays a game whose choices are blind, such as Double War and Salute. No strength can be better at those."""

from typing import Any

from games.bots.bot import Bot, Turn
from games.engine.rules import Move


class LuckyBot(Bot[Any]):
    lets_people_choose_first = True

    def choose(self, turn: Turn[Any]) -> Move:
        return turn.chance.choice(turn.moves)
