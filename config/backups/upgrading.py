"""Bringing the live database up to this version, once, however many nodes start together."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database

from config.backups import databases
from config.backups.archive import write_safety_copy

_ADVISORY_LOCK = int.from_bytes(b"sumdeck")


def upgrade() -> Path | None:
    """Returns the backup that was made first, if an SQLite database had to change."""
    live = connections[DEFAULT_DB_ALIAS]
    safety_copy = None
    with _one_node_at_a_time(live):
        if databases.is_from_newer_version(live):
            raise CommandError("This database belongs to a newer Sumdeck. Upgrade this one to use it.")
        if databases.is_behind(live):
            if live.vendor == "sqlite" and not databases.is_blank(live):
                safety_copy = _back_up()
            databases.migrate(live)
        call_command("createcachetable", verbosity=0)
    return safety_copy


def _back_up() -> Path:
    try:
        return write_safety_copy("before-upgrade")
    except OSError as error:
        raise CommandError(
            f"The database was not upgraded, as its backup failed: {error.strerror}."
        ) from error


@contextmanager
def _one_node_at_a_time(live: Database) -> Iterator[None]:
    """Either lock ends with its process, so a node that dies holds nobody up."""
    if live.vendor == "sqlite":
        with Path(f"{live.settings_dict['NAME']}.lock").open("a") as file:
            locks.lock(file, locks.LOCK_EX)
            yield
        return
    # Straight to the server: the pool would hide a wrong address or password behind a time-out.
    with live.wrap_database_errors:
        session = live.Database.connect(**live.get_connection_params(), autocommit=True)  # type: ignore[attr-defined]
    with session:
        session.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        yield
