"""Server-sent events. A Django view decides who may listen; the open stream then holds no thread."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from django.http import HttpRequest

from games.live.listener import LAST_NEWS, Listener, News
from games.live.watcher import WATCHER

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]

PING_SECONDS = 10
_HANDED_OVER = "sumdeck.listeners"
_open_streams: set[asyncio.Task[None]] = set()


def keep_open(request: HttpRequest, listener: Listener) -> bool:
    """Makes this request's reply the start of a stream. False under a server that cannot hold one."""
    handed_over = request.META.get("asgi.scope", {}).get(_HANDED_OVER)
    if handed_over is not None:
        handed_over.append(listener)
    return handed_over is not None


def with_streams(pages: Application) -> Application:
    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        listeners: list[Listener] = []

        async def send_unless_kept_open(message: Message) -> None:
            if not listeners:
                await send(message)
            elif message["type"] == "http.response.start":
                headers = [header for header in message["headers"] if header[0].lower() != b"content-length"]
                await send(message | {"headers": headers})

        await pages(scope | {_HANDED_OVER: listeners}, receive, send_unless_kept_open)
        if listeners:
            await _stream(listeners[0], receive, send)

    return application


def end_streams() -> None:
    """For a server that is stopping: a stream never finishes by itself."""
    for task in _open_streams:
        task.cancel()


def as_event(news: News, data: str) -> bytes:
    lines = filter(None, map(str.strip, data.replace("\r", "\n").split("\n")))
    return f"event: {news}\ndata: ".encode() + "\ndata: ".join(lines).encode() + b"\n\n"


async def _stream(listener: Listener, receive: Receive, send: Send) -> None:
    # Only the latest of each kind waits, so a slow reader costs no memory and never sees a stale screen.
    waiting: dict[News, str] = {}
    ready, loop = asyncio.Event(), asyncio.get_running_loop()

    def post(news: News, data: str) -> None:
        waiting[news] = data
        ready.set()

    def tell(news: News, data: str) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(post, news, data)

    listener.tell = tell
    hung_up = asyncio.create_task(hang_up(receive))
    hung_up.add_done_callback(lambda _: ready.set())
    task = asyncio.current_task()
    assert task
    _open_streams.add(task)
    WATCHER.add(listener)
    try:
        ended = False
        while not (ended or hung_up.done()):
            ping = loop.call_later(PING_SECONDS, post, News.PING, "")
            await ready.wait()
            ping.cancel()
            ready.clear()
            body, ended = b"".join(map(as_event, waiting, waiting.values())), bool(LAST_NEWS & set(waiting))
            waiting.clear()
            await send({"type": "http.response.body", "body": body, "more_body": not ended})
    except asyncio.CancelledError:
        # The server is stopping, which is no fault: the page will connect again.
        await send({"type": "http.response.body"})
    finally:
        _open_streams.remove(task)
        WATCHER.remove(listener)
        hung_up.cancel()


async def hang_up(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
