"""While moves are queueing, the workers are given no more to do: they share play's cores and write lock."""

import asyncio

from games.live.stream import Application, Receive, Scope, Send

LONGEST_HOLD_SECONDS = 0.25
"""For each request, so that a node that is always behind still serves everybody."""
_LOOK_EVERY_SECONDS = 0.01


class Backlog:
    """Play's application, with a count of the requests that it has in hand."""

    def __init__(self, play: Application, most: int) -> None:
        self._play, self._most, self._in_hand = play, most, 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._in_hand += 1
        try:
            await self._play(scope, receive, send)
        finally:
            self._in_hand -= 1

    async def cleared(self) -> None:
        for _ in range(round(LONGEST_HOLD_SECONDS / _LOOK_EVERY_SECONDS)):
            if self._in_hand <= self._most:
                return
            await asyncio.sleep(_LOOK_EVERY_SECONDS)
