from typing import Any
from zoneinfo import ZoneInfo

import msgspec
from django.db import migrations
from django.db.models import OuterRef, Subquery

from games.maths import Kind, Problem
from games.tutor import Digest
from games.tutor.rebuilding import FirstTry, relearn

BATCH = 500


def rebuild_digests(apps: Any, schema_editor: Any) -> None:
    """With today's tutor, since a digest is of use only in the shape that the running code reads."""
    players, tries = (apps.get_model("games", name).objects for name in ("Player", "Try"))
    zones = apps.get_model("classroom", "Student").objects.filter(player=OuterRef("pk"))
    players.exclude(student=None).update(time_zone=Subquery(zones.values("group__time_zone")))
    players.filter(is_guest=True).update(practice_deals=True)
    for pk in list(players.exclude(learning="").values_list("pk", flat=True)):
        player = players.get(pk=pk)
        zone, digest = ZoneInfo(player.time_zone), msgspec.json.decode(player.learning, type=Digest)
        rows = list(tries.filter(player=pk).exclude(counts_as="nothing").order_by("created_at", "pk"))
        told = (
            FirstTry(
                Problem(tuple(row.addends), Kind(row.kind)),
                row.is_right,
                row.counts_as,
                row.milliseconds,
                row.created_at.astimezone(zone).toordinal(),
                is_check=False,
            )
            for row in rows
        )
        opens_day = relearn(digest, told, player.fluency_seconds)
        openers = [row.pk for row, opens in zip(rows, opens_day, strict=True) if opens]
        for start in range(0, len(openers), BATCH):
            tries.filter(pk__in=openers[start : start + BATCH]).update(opens_day=True)
        players.filter(pk=pk).update(learning=msgspec.json.encode(digest).decode())


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0003_goals_are_due"),
        ("games", "0004_tutor"),
    ]

    operations = [
        migrations.RunPython(rebuild_digests),
    ]
