"""Who has won and who has lost, in the one way that every table shows it."""

from typing import Literal

from games.catalogue import Game
from games.engine.rules import Result

Mark = Literal["won", "lost", ""]


def mark(game: Game, result: Result, seat: int, champions: tuple[int, ...] | None) -> Mark:
    """Once the game is over it has `champions`, and the last round's winner is not marked as one."""
    if seat in (result.winners if champions is None else champions):
        return "won"
    return "lost" if game.losers_pay and seat in result.losers else ""


def place(game: Game, result: Result, seat: int) -> int:
    """From 1. Seats that are level share a place."""
    own = result.standings[seat]
    return 1 + sum(other < own if game.lowest_wins else other > own for other in result.standings)
