"""The last few tries of each child at each fact or family, at a cost that history does not raise."""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.db import connection
from django.db.models import Q
from django.db.models.expressions import RawSQL

from games.models.tries import TryQuerySet

Pair = tuple[int, str]
"""A player's id, and a fact or a family."""

PAIRS_A_QUERY = 15_000
"""SQLite takes 32,766 parameters."""
_ARRAY = {"sqlite": "json_group_array(json_array({}))", "postgresql": "json_agg(json_build_array({}))::text"}


def latest(
    tries: TryQuerySet, key: str, pairs: Sequence[Pair], limit: int, columns: Sequence[str]
) -> dict[Pair, list[Sequence[Any]]]:
    """For each pair of a player and a value of `key` that has any, the last tries' columns, oldest first.

    One short index walk for each pair, where a window function would read every try. The ORM cannot
    express that join; it does supply the conditions. A pair's tries come as one JSON array, which costs
    far less than a row for each.
    """
    pair = Q(player=RawSQL("pairs.column1", ()), **{key: RawSQL("pairs.column2", ())})
    newest = tries.filter(pair).order_by("-created_at", "-pk").values(*columns)[:limit]
    walk, conditions = newest.query.sql_with_params()
    array = _ARRAY[connection.vendor].format(", ".join(columns))
    found = {}
    for start in range(0, len(pairs), PAIRS_A_QUERY):
        batch = pairs[start : start + PAIRS_A_QUERY]
        sql = f"""
            SELECT column1, column2, (SELECT {array} FROM ({walk}) AS newest)
            FROM (VALUES {", ".join(["(%s, %s)"] * len(batch))}) AS pairs
        """
        with connection.cursor() as cursor:
            cursor.execute(sql, [*conditions, *(part for each in batch for part in each)])
            for player, value, text in cursor.fetchall():
                if rows := msgspec.json.decode(text or "[]"):
                    found[player, value] = rows[::-1]
    return found
