"""Bringing the live database up to this version, once, however many nodes start together."""

import errno
import os
from pathlib import Path

from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database

from config.backups import databases
from config.backups.archive import write_safety_copy
from config.backups.locks import one_upgrade_at_a_time


def upgrade() -> Path | None:
    """Returns the backup that was made first, if an SQLite database had to change."""
    live = connections[DEFAULT_DB_ALIAS]
    safety_copy = None
    _check_files(live)
    with one_upgrade_at_a_time(live):
        if databases.is_from_newer_version(live):
            raise CommandError("This database belongs to a newer Sumdeck. Upgrade this one to use it.")
        if databases.is_behind(live):
            if live.vendor == "sqlite" and not databases.is_blank(live):
                safety_copy = _back_up()
            databases.migrate(live)
        call_command("createcachetable", verbosity=0)
    return safety_copy


def _check_files(live: Database) -> None:
    """SQLite opens a read-only file without a word, and would then refuse every answer."""
    for ending in ("", "-wal", "-shm") if live.vendor == "sqlite" else ():
        path = Path(live.settings_dict["NAME"] + ending)
        if path.exists() and not os.access(path, os.R_OK | os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))


def _back_up() -> Path:
    try:
        return write_safety_copy("before-upgrade")
    except OSError as error:
        raise CommandError(
            f"The database was not upgraded, as its backup failed: {error.strerror}."
        ) from error
