"""Each day's play, by whichever door, and what the room's daily practice makes of it."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.utils import timezone

from games.models import Day, Player, Room
from games.storage.rows import Lookup
from games.storage.statements import run, this_threads_database

_days = Lookup(Day, "player", where='t0."date" = %(date)s')
_CREDIT = """
    INSERT INTO games_day (player_id, date, sums, seconds, target_seconds, is_closed) VALUES (%s, %s, %s,
    %s, %s, %s) ON CONFLICT (player_id, date) DO UPDATE SET target_seconds = excluded.target_seconds, sums =
    games_day.sums + excluded.sums, seconds = games_day.seconds + excluded.seconds
"""


def date_for(player: Player, now: datetime | None = None) -> date:
    return timezone.localdate(now, ZoneInfo(player.time_zone))


def today_of(player: Player, room: Room | None = None) -> Day:
    """Unsaved until the child plays. Give the player's room if it is at hand."""
    today = date_for(player)
    day = next(iter(_days(player.pk, date=str(today))), None) or Day(player=player, date=today)
    day.target_seconds = target_on(player, room, today)
    return day


def credit_day(player: Player, room: Room | None, sums: int, seconds: float, now: datetime) -> None:
    """One statement, since every action makes it."""
    today = date_for(player, now)
    values = [player.pk, str(today), sums, seconds, target_on(player, room, today), False]
    run(this_threads_database(), _CREDIT, values)


def target_on(player: Player, room: Room | None, today: date) -> int:
    if room is None or room.pk != player.room_id:
        room = player.room
    return 60 * room.daily_minutes if room and today.weekday() in room.daily_weekdays else 0
