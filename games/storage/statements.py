"""Runs a statement on the driver's own cursor. Django's layers around it cost more than SQLite's work."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database

Params = Sequence[Any] | Mapping[str, Any]


def this_threads_database() -> Database:
    """`django.db.connection` looks for it again at every attribute."""
    return connections[DEFAULT_DB_ALIAS]


def run(database: Database, sql: str, params: Params) -> tuple[Sequence[Any], Any]:
    """Its rows, and the cursor for its counts. It is logged, wrapped and fails as any query is."""
    if database.connection is None:
        database.ensure_connection()
    database.validate_no_broken_transaction()
    if database.queries_logged:
        database.queries_log.append({"sql": sql, "time": "0.000"})
    execute: Callable[..., Any] = _execute
    for wrapper in reversed(database.execute_wrappers):
        execute = partial(wrapper, execute)
    with database.wrap_database_errors:
        cursor = database.create_cursor()
        execute(sql, params, False, {"connection": database, "cursor": cursor})
        return cursor.fetchall() if cursor.description else (), cursor


def _execute(sql: str, params: Params, many: bool, context: Mapping[str, Any]) -> Any:
    return context["cursor"].execute(sql, params)
