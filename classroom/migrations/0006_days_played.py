"""Children who have played already start their journey with the days that they played."""

from datetime import datetime
from itertools import groupby, pairwise
from typing import Any
from zoneinfo import ZoneInfo

from django.db import migrations

AWAY_SECONDS = 90


def count_days(apps: Any, schema_editor: Any) -> None:
    players, days = (apps.get_model("games", name) for name in ("Player", "Day"))
    for player in list(players.objects.filter(is_guest=False).only("time_zone")):
        zone = ZoneInfo(player.time_zone)
        tries = player.tries.exclude(kind="pick-cards").values_list("created_at", "is_right")
        moves = ((moment, False) for moment in player.moves.values_list("created_at", flat=True))
        rows = []
        local = sorted((moment.astimezone(zone), right) for moment, right in (*tries, *moves))
        for date, grouped in groupby(local, lambda each: each[0].date()):
            actions = list(grouped)
            seconds = _played([moment for moment, _ in actions])
            rows.append(
                days(player=player, date=date, sums=sum(right for _, right in actions), seconds=seconds)
            )
        days.objects.bulk_create(rows, ignore_conflicts=True)


def _played(moments: list[datetime]) -> float:
    gaps = ((later - earlier).total_seconds() for earlier, later in pairwise(moments))
    return sum(gap for gap in gaps if gap <= AWAY_SECONDS)


class Migration(migrations.Migration):
    dependencies = [("classroom", "0005_dictionary_order"), ("games", "0006_daily_gathering")]

    operations = [migrations.RunPython(count_days)]
