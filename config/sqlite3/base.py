"""Django's SQLite backend, made to share its write lock fairly and to look up any number."""

import math
import time
from functools import lru_cache
from sqlite3 import SQLITE_BUSY, OperationalError
from typing import Any

from django.db.backends.sqlite3 import base

NAP_MILLISECONDS = 3
"""SQLite's own wait for its lock naps for longer and longer, up to 100 ms. A move would oversleep a worker's
short write, and a worker would miss the brief gaps between moves until its time ran out."""
LONGEST_KEPT = 4000
"""Of the statements whose placeholders are rewritten only once."""


class DatabaseWrapper(base.DatabaseWrapper):
    def init_connection_state(self) -> None:
        super().init_connection_state()
        self.connection.execute(f"PRAGMA busy_timeout = {NAP_MILLISECONDS}")

    def create_cursor(self, name: str | None = None) -> "Cursor":
        cursor: Cursor = self.connection.cursor(factory=Cursor)
        cursor.patience_seconds = self.settings_dict["OPTIONS"]["timeout"]
        return cursor


class Cursor(base.SQLiteCursorWrapper):
    patience_seconds: float

    def execute(self, sql: str, params: Any = None) -> Any:
        """A statement that met the lock did nothing, and is tried again. That is not so of `executemany`."""
        began = time.monotonic()
        while True:
            try:
                return super().execute(sql, params)
            except OverflowError:
                if not sql.startswith(("SELECT", "DELETE")):
                    raise
                return super().execute(sql, _comparable(params))
            except OperationalError as error:
                is_locked = getattr(error, "sqlite_errorcode", 0) & 0xFF == SQLITE_BUSY
                if not is_locked or time.monotonic() - began > self.patience_seconds:
                    raise

    def convert_query(self, query: str, *, param_names: list[str] | None = None) -> str:
        convert = _converted if len(query) <= LONGEST_KEPT else _converted.__wrapped__
        return convert(query, None if param_names is None else tuple(param_names))


@lru_cache(maxsize=512)
def _converted(query: str, names: tuple[str, ...] | None) -> str:
    cursor: Any = base.SQLiteCursorWrapper
    return str(cursor.convert_query(None, query, param_names=names))


def _comparable(value: object) -> Any:
    """An id past 64 bits names no row, as on PostgreSQL. SQLite would refuse the question."""
    if isinstance(value, dict):
        return {name: _comparable(each) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [*map(_comparable, value)]
    if isinstance(value, int) and not -(2**63) <= value < 2**63:
        return math.inf if value > 0 else -math.inf
    return value
