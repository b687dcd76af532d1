"""Request bodies: read before a thread is taken, and refused past `settings.MAX_BODY_BYTES`."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from config import errors
from config.middleware import Handler

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

PATIENCE_SECONDS = 30
"""How long a sender may fall silent in the middle of a body."""


def with_whole_body(app: Any) -> Callable[[Scope, Receive, Send], Awaitable[None]]:
    """Otherwise four slow uploads would hold all four threads, and half a form could pass for a whole."""

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        headers = [(name, value) for name, value in scope["headers"] if name != b"content-length"]
        length = int(dict(scope["headers"]).get(b"content-length", 0))
        body = b""
        if length <= settings.MAX_BODY_BYTES:
            try:
                body = await _read(receive)
            except ConnectionAbortedError:
                return
            except TimeoutError:
                closing = [(b"connection", b"close")]
                await send({"type": "http.response.start", "status": 408, "headers": closing})
                await send({"type": "http.response.body"})
                return
            length = len(body)

        async def replay() -> Message:
            return {"type": "http.request", "body": body}

        await app(scope | {"headers": [*headers, (b"content-length", b"%d" % length)]}, replay, send)

    return application


async def _read(receive: Receive) -> bytes:
    """Stops just past the limit."""
    body = bytearray()
    while True:
        async with asyncio.timeout(PATIENCE_SECONDS):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionAbortedError
        body += message.get("body", b"")
        if not message.get("more_body") or len(body) > settings.MAX_BODY_BYTES:
            return bytes(body)


def refuse_large_bodies(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if int(request.META.get("CONTENT_LENGTH") or 0) > settings.MAX_BODY_BYTES:
            return errors.too_large(request)
        return get_response(request)

    return middleware
