"""The worker's process, from its start to its end. It imports little, so as to be deaf to Ctrl+C at once."""

import os
import selectors
import signal
import socket
import sys
import threading
import time
from collections.abc import Iterator, Sequence

import psutil

LAST_SECONDS = 2
"""How long the work in hand may go on after `serve` has gone."""


def main(lifeline: socket.socket, channels: Sequence[socket.socket], is_background: bool) -> None:
    # A terminal and systemd signal every process, but the worker must outlast the requests that `serve` has.
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, signal.SIG_IGN)
    # A short page then waits less for the interpreter while an export runs.
    sys.setswitchinterval(0.001)

    from django.conf import settings
    from django.core.wsgi import get_wsgi_application

    pages = get_wsgi_application()

    from classroom.privacy.retention import keep_clearing
    from config.lanes.answering import answer_requests, warm_up

    warm_up()
    if not is_background:
        keep_clearing()
    elif settings.READING_GIVES_WAY:
        _give_way()
    threads = []
    for channel in _as_first_used(channels, lifeline):
        threads.append(threading.Thread(target=answer_requests, args=[pages, channel], daemon=True))
        threads[-1].start()
    deadline = time.monotonic() + LAST_SECONDS
    for thread in threads:
        thread.join(max(0, deadline - time.monotonic()))
    os._exit(0)


def _as_first_used(channels: Sequence[socket.socket], lifeline: socket.socket) -> Iterator[socket.socket]:
    """Until the lifeline closes."""
    with selectors.DefaultSelector() as unused:
        for each in (lifeline, *channels):
            unused.register(each, selectors.EVENT_READ, each)
        while lifeline not in (ready := [key.data for key, _ in unused.select()]):
            for channel in ready:
                unused.unregister(channel)
                yield channel


def _give_way() -> None:
    """Not altogether, since a page may write a row or two."""
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(15)
