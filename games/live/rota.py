"""A check of every open stream, made a few streams at a time so that no move waits for the whole of it."""

from collections.abc import Callable

from games.live.listener import Listener

FEWEST_AT_ONCE = 100


class Rota:
    def __init__(self, seconds: float, turns: int) -> None:
        """Everyone comes up once in so many seconds, within so many turns."""
        self._seconds, self._turns = seconds, turns
        self._waiting: list[Listener] = []
        self._at_once, self._due = FEWEST_AT_ONCE, 0.0

    def take_turn(self, now: float, everyone: Callable[[], list[Listener]]) -> list[Listener]:
        if not self._waiting and now >= self._due:
            self._waiting, self._due = everyone(), now + self._seconds
            self._at_once = max(FEWEST_AT_ONCE, len(self._waiting) // self._turns + 1)
        taken, self._waiting = self._waiting[: self._at_once], self._waiting[self._at_once :]
        return taken
