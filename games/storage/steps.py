"""Long writes, made in short steps: SQLite has one write lock, and every move needs it."""

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import islice
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.models import QuerySet

from games.storage.transactions import writing

T = TypeVar("T")

_stepping = threading.Lock()
_jobs = [threading.RLock() for _ in range(64)]


@contextmanager
def step() -> Iterator[None]:
    """A transaction, to be kept to some tens of milliseconds. The lock is then left free for twice as long.

    Jobs take turns, rest included, or each would fill the other's gaps.
    """
    shares = _has_one_lock_to_share()
    with _stepping if shares else nullcontext():
        began = time.monotonic()  # The wait for the lock counts, so a job slows down when play is busy.
        with writing():
            yield
        if shares:
            time.sleep(2 * (time.monotonic() - began))


@contextmanager
def one_job_in(room_id: int) -> Iterator[None]:
    """Round steps that a second press of the same button must not come between.

    PostgreSQL locks only rows, so there they are one transaction, whose first step should lock one.
    """
    with _jobs[room_id % len(_jobs)] if _has_one_lock_to_share() else transaction.atomic():
        yield


def delete_in_steps(rows: QuerySet[Any], size: int) -> int:
    """Oldest first. Says how many were found."""
    keys = list(rows.order_by("pk").values_list("pk", flat=True))
    for batch in batches(keys, size):
        with step():
            rows.filter(pk__in=batch).delete()
    return len(keys)


def batches(things: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(things)
    while batch := list(islice(remaining, size)):
        yield batch


def _has_one_lock_to_share() -> bool:
    """Inside a transaction the lock is held throughout, and waiting would only hold it longer."""
    return connection.vendor == "sqlite" and not connection.in_atomic_block
