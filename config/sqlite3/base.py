"""Django's SQLite backend, made to share its write lock fairly and to look up any number."""

import math
import sqlite3
import time
from collections.abc import Callable
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

NAP_MILLISECONDS = 3
"""SQLite's own wait for its lock naps for longer and longer, up to 100 ms. A move would oversleep a worker's
short write, and a worker would miss the brief gaps between moves until its time ran out."""


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.execute_wrappers.append(self._execute)

    def init_connection_state(self) -> None:
        super().init_connection_state()
        self.connection.execute(f"PRAGMA busy_timeout = {NAP_MILLISECONDS}")

    def _execute(self, execute: Callable[..., Any], sql: str, params: Any, many: bool, rest: Any) -> Any:
        began = time.monotonic()
        while True:
            try:
                return execute(sql, params, many, rest)
            except OverflowError:
                if not sql.startswith(("SELECT", "DELETE")):
                    raise
                return execute(sql, _comparable(params), many, rest)
            except (OperationalError, sqlite3.OperationalError) as error:
                # A statement that met the lock did nothing, unless it was one of `many`.
                is_locked = (
                    getattr(error.__cause__ or error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
                )
                if (
                    many
                    or not is_locked
                    or time.monotonic() - began > self.settings_dict["OPTIONS"]["timeout"]
                ):
                    raise


def _comparable(value: object) -> object:
    """An id past 64 bits names no row, as on PostgreSQL. SQLite would refuse the question."""
    if isinstance(value, dict):
        return {name: _comparable(each) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [*map(_comparable, value)]
    if isinstance(value, int) and not -(2**63) <= value < 2**63:
        return math.inf if value > 0 else -math.inf
    return value
