"""Starting a worker, starting it again if it dies, and ending it."""

import asyncio
import logging
import multiprocessing
import os
import socket
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from config.lanes import worker
from config.lanes.routing import Lane

AFTER_A_DEATH_SECONDS = 1

logger = logging.getLogger(__name__)


class Channel(NamedTuple):
    """The way to one of the worker's threads."""

    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter


class Worker:
    def __init__(self, lanes: Sequence[Lane], *, is_background: bool) -> None:
        self.lanes, self._is_background = lanes, is_background
        self._channels: dict[tuple[Lane, int], Channel] = {}
        self._is_up = asyncio.Event()

    def start(self) -> None:
        self._watching = asyncio.create_task(self._keep_running())

    async def stop(self) -> None:
        self._watching.cancel()
        await asyncio.wait([self._watching])

    async def channel(self, lane: Lane, thread: int) -> Channel:
        """A worker that is still starting will find its requests waiting."""
        await self._is_up.wait()
        return self._channels[lane, thread]

    async def _keep_running(self) -> None:
        while True:
            try:
                logger.error("A worker ended with status %s, and is being started again", await self._run())
            except OSError as error:
                logger.error("A worker could not be started: %s", error.strerror)
            await asyncio.sleep(AFTER_A_DEATH_SECONDS)

    async def _run(self) -> int | None:
        """The lifeline closes with this process, however that ends, and so tells the worker to go."""
        threads = [(lane, number) for lane in self.lanes for number in range(lane.threads)]
        ours, theirs = zip(*(socket.socketpair() for _ in range(1 + len(threads))), strict=True)
        lifeline, *channels = [Channel(*await asyncio.open_connection(sock=each)) for each in ours]
        # glibc would otherwise keep each thread's freed memory apart, for that thread alone.
        os.environ.setdefault("MALLOC_ARENA_MAX", "1")
        # "spawn" is the one way that every system has, and the only safe one for a process with threads.
        process = multiprocessing.get_context("spawn").Process(
            target=worker.main, args=[theirs[0], theirs[1:], self._is_background]
        )
        try:
            process.start()
            for each in theirs:
                each.close()
            self._channels = dict(zip(threads, channels, strict=True))
            self._is_up.set()
            await _until_it_ends(process)
        finally:
            self._is_up.clear()
            for channel in (lifeline, *channels):
                channel.writer.transport.abort()
            if process.is_alive():
                with suppress(TimeoutError):
                    await asyncio.wait_for(_until_it_ends(process), worker.LAST_SECONDS)
                process.kill()
        return process.exitcode


async def _until_it_ends(process: multiprocessing.process.BaseProcess) -> None:
    while process.is_alive():
        await asyncio.sleep(0.1)
