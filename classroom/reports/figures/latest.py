"""The last few tries of each child at each fact or family, at a cost that history does not raise."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db import connection
from django.db.models import Q
from django.db.models.expressions import RawSQL

from games.models import Try
from games.models.tries import TryQuerySet

Pair = tuple[int, str]
"""A player's id, and a fact or a family."""

PAIRS_A_QUERY = 15_000
"""SQLite takes 32,766 parameters."""


def latest(
    tries: TryQuerySet, key: str, pairs: Sequence[Pair], limit: int, columns: Sequence[str]
) -> defaultdict[Pair, list[Sequence[Any]]]:
    """For each pair of a player and a value of `key`, the columns of the last tries, oldest first.

    One short index walk for each pair, where a window function would read every try. The ORM cannot
    express that join; it does supply the conditions.
    """
    pair = Q(player=RawSQL("pairs.column1", ()), **{key: RawSQL("pairs.column2", ())})
    newest, conditions = (
        tries.filter(pair).order_by("-created_at", "-pk").values("pk")[:limit].query.sql_with_params()
    )
    # PostgreSQL would run a correlated IN once for every try in the table.
    among = f"= ANY(ARRAY({newest}))" if connection.vendor == "postgresql" else f"IN ({newest})"
    found: defaultdict[Pair, list[Sequence[Any]]] = defaultdict(list)
    for start in range(0, len(pairs), PAIRS_A_QUERY):
        batch = pairs[start : start + PAIRS_A_QUERY]
        sql = f"""
            SELECT pairs.column1, pairs.column2, {", ".join(f"latest.{name}" for name in columns)}
            FROM (VALUES {", ".join(["(%s, %s)"] * len(batch))}) AS pairs
            CROSS JOIN {Try._meta.db_table} AS latest
            WHERE latest.id {among}
            ORDER BY latest.created_at, latest.id
        """
        with connection.cursor() as cursor:
            cursor.execute(sql, [*(part for each in batch for part in each), *conditions])
            for row in cursor.fetchall():
                found[row[:2]].append(row[2:])
    return found
