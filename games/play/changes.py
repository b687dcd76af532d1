"""Tells this process's watcher of a commit at once. Other processes find it in the database."""

import threading
from collections import deque

from django.db import transaction

ringing = threading.Event()
# Bounded, since nothing empties it in a process that has no streams.
_changed: deque[int] = deque(maxlen=1000)


def ring(table_id: int) -> None:
    def tell() -> None:
        _changed.append(table_id)
        ringing.set()

    transaction.on_commit(tell)


def take_changed_tables() -> set[int]:
    ringing.clear()
    return {_changed.popleft() for _ in range(len(_changed))}
