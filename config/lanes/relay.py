"""A lane that the worker serves: its queue, and the passing on of each request and its reply."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

from django.conf import settings

from config.bridge import BODY
from config.lanes import frames
from config.lanes.backlog import Backlog
from config.lanes.routing import Lane
from config.lanes.supervising import Channel, Worker
from config.refusals import refuse
from games.live.stream import Message, Receive, Scope, Send, hang_up

MOST_WAITING = 500
LONGEST_WAIT_SECONDS = 120
STALL_SECONDS = 30
"""How long a reader may take nothing before its download is stopped."""
STALL_SECONDS_IF_OTHERS_WAIT = 5

_PASSED_ON = ("method", "scheme", "path", "query_string", "http_version", "headers", "client", "server")

logger = logging.getLogger(__name__)


class Relay:
    """An ASGI application. Requests wait here, in order, holding no thread."""

    def __init__(self, lane: Lane, worker: Worker, *ahead: Backlog) -> None:
        self._lane, self._worker, self._ahead = lane, worker, ahead
        self._turns = asyncio.Semaphore(lane.threads)
        # The thread that was used last is used next, so a quiet site opens few database connections.
        self._free_threads = list(range(lane.threads))
        self._waiting = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A form that was sent whole is acted on, whether or not its sender waits for the reply.
        is_form = scope["method"] not in ("GET", "HEAD")
        gone: asyncio.Future[None] = asyncio.Future() if is_form else asyncio.create_task(hang_up(receive))
        try:
            if not await self._take_a_turn(gone):
                await refuse(scope, send, 503, "busy.html")
                return
            thread = self._free_threads.pop()
            try:
                for backlog in self._ahead:
                    await backlog.cleared()
                await self._relay(await self._worker.channel(self._lane, thread), scope, gone, send)
            finally:
                self._free_threads.append(thread)
                self._turns.release()
        finally:
            gone.cancel()

    async def _take_a_turn(self, gone: "asyncio.Future[None]") -> bool:
        if not self._turns.locked():
            return await self._turns.acquire()
        if self._waiting >= MOST_WAITING:
            return False
        self._waiting += 1
        turn = asyncio.create_task(self._turns.acquire())
        either: list[asyncio.Future[Any]] = [turn, gone]
        await asyncio.wait(either, timeout=LONGEST_WAIT_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        self._waiting -= 1
        return not turn.cancel()

    async def _relay(self, channel: Channel, scope: Scope, gone: "asyncio.Future[None]", send: Send) -> None:
        def stop(_: object = None) -> None:
            if is_in_hand and not channel.writer.is_closing():
                channel.writer.write(frames.packed(frames.STOP))

        # The site's address follows a laptop from one network to the next.
        site = settings.SITE_URL, list(settings.ALLOWED_HOSTS)
        channel.writer.write(frames.packed(({key: scope[key] for key in _PASSED_ON}, scope[BODY], site)))
        is_in_hand, has_begun, has_stalled = True, False, False
        gone.add_done_callback(stop)
        try:
            while (message := await _next_message(channel)) is not frames.END:
                has_begun = True
                if not has_stalled and not await self._pass_on(message, send):
                    logger.warning("A download was stopped, since its reader had stalled")
                    has_stalled = True
                    stop()
        except Exception:
            # The next request on this channel must not be given the rest of this one's reply.
            stop()
            while await _next_message(channel) is not frames.END:
                pass
            raise
        finally:
            is_in_hand = False
        if not has_begun:
            await refuse(scope, send, 503, "busy.html")

    async def _pass_on(self, message: Message, send: Send) -> bool:
        """False if the reader has stalled. uvicorn waits before it writes, so a retry repeats nothing."""
        for seconds in range(1, STALL_SECONDS + 1):
            with suppress(TimeoutError):
                async with asyncio.timeout(1):
                    await send(message)
                return True
            if self._waiting and seconds >= STALL_SECONDS_IF_OTHERS_WAIT:
                break
        return False


async def _next_message(channel: Channel) -> Message | None:
    """A worker that has died has no more to say."""
    try:
        message: Message | None = await frames.read(channel.reader)
    except (EOFError, OSError):
        return frames.END
    return message
