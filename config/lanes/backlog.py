"""While children's requests are queueing, others are held back: they share the cores and the write lock."""

import asyncio

from games.live.stream import Application, Receive, Scope, Send

_LOOK_EVERY_SECONDS = 0.01


class Backlog:
    """A lane's application, with a count of the requests that it has in hand."""

    def __init__(self, lane: Application, most: int, longest_hold_seconds: float) -> None:
        """The hold is for each request, so that a node that is always behind still serves everybody."""
        self._lane, self._most, self._in_hand = lane, most, 0
        self._looks = round(longest_hold_seconds / _LOOK_EVERY_SECONDS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._in_hand += 1
        try:
            await self._lane(scope, receive, send)
        finally:
            self._in_hand -= 1

    async def cleared(self) -> None:
        for _ in range(self._looks):
            if self._in_hand <= self._most:
                return
            await asyncio.sleep(_LOOK_EVERY_SECONDS)
