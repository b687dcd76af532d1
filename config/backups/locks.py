"""Locks on the whole database, between nodes and commands. Each ends with its process, however that ends."""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from django.core.files import locks
from django.core.management import CommandError
from django.db import Error
from django.db.backends.base.base import BaseDatabaseWrapper as Database

_UPGRADING, _SERVING = int.from_bytes(b"sumdeck"), int.from_bytes(b"serving")
_LOOK_EVERY_SECONDS = 1


@contextmanager
def one_upgrade_at_a_time(live: Database) -> Iterator[None]:
    if live.vendor == "sqlite":
        with _beside(live, "lock").open("a") as file:
            locks.lock(file, locks.LOCK_EX)
            yield
        return
    with _session(live) as session:
        session.execute("SELECT pg_advisory_lock(%s)", [_UPGRADING])
        yield


@contextmanager
def serving(live: Database) -> Iterator[None]:
    """Every node holds this while it runs."""
    with _take(
        live, is_shared=True, refusal="A restore is under way. Start when it has finished."
    ) as session:
        if session:
            threading.Thread(target=_take_again_when_lost, args=[live, session], daemon=True).start()
        yield


@contextmanager
def nobody_serving(live: Database) -> Iterator[None]:
    refusal = "Sumdeck is serving or restoring this database. Stop every node first. Nothing was changed."
    with _take(live, is_shared=False, refusal=refusal):
        yield


@contextmanager
def _take(live: Database, *, is_shared: bool, refusal: str) -> Iterator[Any]:
    """Gives the session that holds it, on PostgreSQL."""
    with ExitStack() as held:
        if live.vendor == "sqlite":
            file, session = held.enter_context(_beside(live, "serving").open("a")), None
            is_taken = locks.lock(file, (locks.LOCK_SH if is_shared else locks.LOCK_EX) | locks.LOCK_NB)
        else:
            session = held.enter_context(_session(live))
            function = "pg_try_advisory_lock" + "_shared" * is_shared
            (is_taken,) = session.execute(f"SELECT {function}(%s)", [_SERVING]).fetchone()
        if not is_taken:
            raise CommandError(refusal)
        yield session


def _take_again_when_lost(live: Database, session: Any) -> None:
    """A PostgreSQL that restarts forgets its locks, and the node serves on."""
    while True:
        time.sleep(_LOOK_EVERY_SECONDS)
        with suppress(Error), live.wrap_database_errors:
            if session.closed:
                session = _session(live)
                session.execute("SELECT pg_advisory_lock_shared(%s)", [_SERVING])
            session.execute("SELECT 1")


def _session(live: Database) -> Any:
    """Straight to the server: the pool would hide a wrong address or password behind a time-out."""
    with live.wrap_database_errors:
        return live.Database.connect(**live.get_connection_params(), autocommit=True)  # type: ignore[attr-defined]


def _beside(live: Database, ending: str) -> Path:
    return Path(f"{Path(live.settings_dict['NAME']).resolve()}.{ending}")
