"""One thread of the worker: it answers the requests on its channel, and stops when a reader has gone."""

import gc
import logging
import selectors
import socket
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from contextvars import Context
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections, connection
from django.urls import reverse

from config.lanes import frames
from config.lanes.right_of_way import give_way_to_a_writer
from games.live.stream import Message

logger = logging.getLogger(__name__)


class Abandoned(BaseException):
    """Not an Exception, so that no view and no error page takes it for a fault."""


def warm_up() -> None:
    """Imports the views, so that the first request does not."""
    reverse("games:home")
    gc.collect()
    gc.freeze()
    # A move makes thousands of short-lived objects, and every search for cycles stops all the threads.
    gc.set_threshold(20_000)


def answer_requests(pages: WSGIHandler, channel: socket.socket) -> None:
    with suppress(EOFError, OSError), channel, selectors.DefaultSelector() as word:
        word.register(channel, selectors.EVENT_READ)

        def check_on_reader() -> None:
            if word.select(0):
                raise Abandoned

        while True:
            # A `STOP` may come just after the reply has gone.
            if (request := frames.receive(channel)) is not frames.STOP:
                Context().run(_answer, pages, channel, check_on_reader, *request)
                channel.sendall(frames.packed(frames.END))


def _answer(
    pages: WSGIHandler,
    channel: socket.socket,
    check_on_reader: Callable[[], None],
    scope: Any,
    body: bytes,
    site: Any,
) -> None:
    settings.SITE_URL, settings.ALLOWED_HOSTS = site
    only_reads = scope["method"] in ("GET", "HEAD")

    def before_each_statement(execute: Callable[..., Any], sql: str, *details: Any) -> Any:
        """A request that has begun to write is seen through."""
        nonlocal only_reads
        if only_reads := only_reads and sql.lstrip().startswith(("SELECT", "WITH")):
            check_on_reader()
        return execute(sql, *details)

    try:
        with (
            connection.execute_wrapper(give_way_to_a_writer),
            connection.execute_wrapper(before_each_statement),
        ):
            environ = build_environ(scope, BytesIO(body))  # type: ignore[arg-type]
            with closing(_reply(pages, environ, check_on_reader)) as messages:  # type: ignore[type-var]
                for message in messages:
                    _send(channel, message)
    except Abandoned:
        close_old_connections()
    except Exception:
        logger.exception("A reply failed part of the way through")


def _reply(pages: WSGIHandler, environ: Any, check_on_reader: Callable[[], None]) -> Iterator[Message]:
    start: Message = {"type": "http.response.start"}

    def start_response(status: str, headers: list[tuple[str, str]], exc_info: object = None) -> Any:
        start["status"] = int(status.split()[0])
        start["headers"] = [(name.lower().encode(), text.strip().encode("latin-1")) for name, text in headers]

    with closing(pages(environ, start_response)) as response:
        yield start
        chunks: Any = response
        if not response.streaming:
            yield {"type": "http.response.body", "body": b"".join(chunks)}
            return
        for chunk in chunks if environ["REQUEST_METHOD"] != "HEAD" else ():
            check_on_reader()
            if chunk:
                yield {"type": "http.response.body", "body": chunk, "more_body": True}
        yield {"type": "http.response.body"}


def _send(channel: socket.socket, message: Message) -> None:
    try:
        channel.sendall(frames.packed(message))
    except OSError:
        raise Abandoned from None
