"""A worker's thread that holds SQLite's write lock gets the interpreter to itself.

Shared with three busy threads, it would hold the lock four times as long, and every move would wait.
"""

import time
from collections.abc import Callable
from typing import Any

LONGEST_PAUSE_SECONDS = 0.2

_last_to_begin: Any = None


def give_way_to_a_writer(execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any) -> Any:
    """Wraps each statement. Only SQLite's transactions begin with one."""
    global _last_to_begin
    writer, until = _last_to_begin, time.monotonic() + LONGEST_PAUSE_SECONDS
    if writer not in (None, context["connection"]):
        while writer.in_atomic_block and time.monotonic() < until:
            time.sleep(0.002)
    result = execute(sql, params, many, context)
    if sql.startswith("BEGIN"):
        _last_to_begin = context["connection"]
    return result
