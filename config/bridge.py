"""Runs Django's pages on threads under the async server, once a request's body has arrived."""

import asyncio
from contextlib import closing
from io import BytesIO
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from games.live.stream import Application, Receive, Scope, Send

PATIENCE_SECONDS = 30
"""How long a sender may fall silent in the middle of a body."""
BODY = "sumdeck.body"


def on_threads(pages: WSGIHandler, threads: int) -> Application:
    def answer(environ: Any, start_response: Any) -> list[bytes]:
        """In one piece, so that a thread never waits for a reader."""
        environ["wsgi.input"] = BytesIO(environ["asgi.scope"][BODY])
        response: Any = pages(environ, start_response)
        with closing(response):
            return [b"".join(response)]

    bridge: Any = WSGIMiddleware(answer, workers=threads)
    return cast(Application, bridge)


def with_whole_body(app: Application) -> Application:
    """The body is read first, or slow uploads would hold the threads, and half a form pass for a whole."""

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

        headers.append((b"content-length", b"%d" % length))
        await app(scope | {"headers": headers, BODY: body}, receive, send)

    return application


async def _read(receive: Receive) -> bytes:
    """Stops just past the limit, which `refuse_large_bodies` then answers."""
    body = bytearray()
    while True:
        async with asyncio.timeout(PATIENCE_SECONDS):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionAbortedError
        body += message.get("body", b"")
        if not message.get("more_body") or len(body) > settings.MAX_BODY_BYTES:
            return bytes(body)
