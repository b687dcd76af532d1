"""When the bots move in a game that has no turns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from games.bots import Bot, Turn
from games.engine.rules import Move

AUTOMATIC_PAUSE = 1.5
UNWATCHED_AFTER = 4.0
"""A move this overdue means that nobody was watching, so its wait starts again."""
_TABLE = -1


@dataclass(slots=True)
class RaceClock:
    due: dict[int, float] = field(default_factory=dict)
    """By seat. A time is set when a bot becomes able to move, and it chooses when that time comes."""

    @property
    def next_due(self) -> float | None:
        return min(self.due.values(), default=None)

    def next_move(
        self, now: float, automatic: tuple[int, Move] | None, turns: Mapping[int, Turn[Any]], bot: Bot[Any]
    ) -> tuple[int, Move] | None:
        waits = {seat: bot.delay(turn) for seat, turn in turns.items()}
        if automatic:
            waits[_TABLE] = AUTOMATIC_PAUSE
        kept = {seat: due for seat, due in self.due.items() if due > now - UNWATCHED_AFTER}
        self.due = {seat: kept.get(seat, now + wait) for seat, wait in waits.items()}
        first = min(self.due, key=self.due.__getitem__, default=None)
        if first is None or self.due[first] > now:
            return None
        del self.due[first]
        return automatic or (first, bot.choose(turns[first]))
