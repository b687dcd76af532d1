"""The worker's process, from its start to its end. It imports little, so as to be deaf to Ctrl+C at once."""

import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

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
    threads = [threading.Thread(target=answer_requests, args=[pages, each], daemon=True) for each in channels]
    for thread in threads:
        thread.start()
    with suppress(OSError):
        lifeline.recv(1)
    deadline = time.monotonic() + LAST_SECONDS
    for thread in threads:
        thread.join(max(0, deadline - time.monotonic()))
    os._exit(0)


def _give_way() -> None:
    """Only somewhat, since a page may write a row or two."""
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(5)
