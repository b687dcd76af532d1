"""Tells this process's watcher of a commit at once. Other processes find it in the database."""

import threading
from collections import deque

from django.db import transaction

something_changed = threading.Event()
# Bounded, since nothing empties it in a process that has no streams.
_changed: deque[int] = deque(maxlen=1000)


def notify_watcher(table_id: int) -> None:
    def tell() -> None:
        _changed.append(table_id)
        something_changed.set()

    transaction.on_commit(tell)


def take_changed_tables() -> set[int]:
    something_changed.clear()
    return {_changed.popleft() for _ in range(len(_changed))}
