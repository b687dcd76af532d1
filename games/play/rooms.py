"""A whole room at once: gathering it at tables, pausing it, and tidying what has been left."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db.models import F, QuerySet
from django.utils import timezone

from games.models import Gathering, Player, Room, Seat, Table
from games.play import seating
from games.play.seating import OPEN, NoSeat
from games.storage.transactions import writing

ABANDONED_AFTER = timedelta(minutes=30)
LONGEST_PAUSE = timedelta(minutes=20)
"""So that a forgotten pause does not stop the evening's homework."""
LONGEST_GATHERING = timedelta(hours=2)
TIDY_EVERY_SECONDS = 30
_tidy_due = 0.0


def gather(
    room_id: int, slug: str, table_size: int, parties: Sequence[Sequence[Player]], options: Mapping[str, Any]
) -> Gathering:
    """Deals a table to each party. Whoever else is in the room is seated when they answer the call."""
    with writing():
        disperse(room_id)
        gathering = Gathering.objects.create(
            room_id=room_id, game=slug, options=options, table_size=table_size
        )
        for party in parties:
            seat_party(gathering, party)
        Room.objects.filter(pk=room_id).update(gathering=gathering)
    return gathering


def seat_party(gathering: Gathering, party: Sequence[Player]) -> Table:
    """At one table, unless small cards leave too few for them all. Returns the last table opened."""
    most = seating.seat_counts(gathering.game, gathering.options, party)[-1]
    if len(party) > most:
        seat_party(gathering, party[: len(party) // 2])
        return seat_party(gathering, party[len(party) // 2 :])
    for player in party:
        seating.step_away(player)
    return seating.open_shared_table(
        party, gathering.game, options=gathering.options, seats=gathering.table_size, gathering=gathering
    )


def open_tables(gathering: Gathering) -> QuerySet[Table]:
    return gathering.tables.filter(status__in=OPEN).order_by("pk")


def answer_call(player: Player) -> Table | None:
    """The player's table in the gathering. A latecomer takes a bot's seat, or else gets a new table."""
    with writing():
        gathering = _lock(player.room_id).gathering if player.room_id else None
        if gathering is None:
            return None
        table = open_tables(gathering).filter(seats__player=player).last() or _seat_latecomer(
            gathering, player
        )
        Player.objects.filter(pk=player.pk).update(gathering=gathering)
    return table


def reseat(gathering: Gathering, moves: Mapping[Player, Table | int]) -> list[Player]:
    """Moves each player to a table, or to a new one with all who have the same number.

    Returns those for whom their table had no seat. They are seated as latecomers are.
    """
    parties: dict[int, list[Player]] = {}
    unseated = []
    with writing():
        _lock(gathering.room_id)
        left = {
            player: list(open_tables(gathering).filter(seats__player=player).values_list("pk", flat=True))
            for player in moves
        }
        # Everyone gets up before anyone sits down, so that two players can swap.
        for player, table_ids in left.items():
            for table_id in table_ids:
                seating.vacate(table_id, player.pk, for_good=True)
        for player, target in moves.items():
            if isinstance(target, int):
                parties.setdefault(target, []).append(player)
            elif Table.objects.filter(pk=target.pk, status=Table.Status.CLOSED).exists():
                parties.setdefault(-target.pk, []).append(player)
            elif not _try_to_sit(target, player, invited=True):
                unseated.append(player)
        for party in parties.values():
            seat_party(gathering, party)
        Player.objects.filter(pk__in=[player.pk for player in moves]).update(gathering=None)
    return unseated


def disperse(room_id: int) -> None:
    """Ends the gathering and any pause. Every try was stored as it was made."""
    with writing():
        room = _lock(room_id)
        if room.gathering:
            _close(open_tables(room.gathering))
            Room.objects.filter(pk=room_id).update(gathering=None)
        set_paused(room_id, False)


def set_paused(room_id: int, paused: bool) -> None:
    now = timezone.now()
    with writing():
        if (room := _lock(room_id)).paused != paused:
            if room.paused and room.paused_at:
                room.pauses.create(began_at=room.paused_at, ended_at=now)
            Room.objects.filter(pk=room_id).update(paused=paused, paused_at=now)
            tables = Table.objects.filter(room=room_id, status__in=OPEN)
            tables.update(version=F("version") + 1)
            tables.filter(is_shared=True).update(updated_at=now)
            # Time spent listening is not time spent away.
            Seat.objects.filter(table__in=tables).exclude(awaited_since=None).update(awaited_since=now)


def tidy() -> None:
    now = timezone.now()
    paused = Room.objects.filter(paused=True, paused_at__lt=now - LONGEST_PAUSE)
    for room_id in paused.values_list("pk", flat=True):
        set_paused(room_id, False)
    gathered = Room.objects.filter(gathering__started_at__lt=now - LONGEST_GATHERING)
    for room_id in gathered.values_list("pk", flat=True):
        disperse(room_id)
    abandoned = Table.objects.filter(is_shared=True, status__in=OPEN, updated_at__lt=now - ABANDONED_AFTER)
    if abandoned.exists():
        with writing():
            _close(abandoned)


def tidy_if_due() -> None:
    """Whatever shows live play calls this, so no scheduled job is needed."""
    global _tidy_due
    if time.monotonic() >= _tidy_due:
        _tidy_due = time.monotonic() + TIDY_EVERY_SECONDS
        tidy()


def _seat_latecomer(gathering: Gathering, player: Player) -> Table:
    for table in open_tables(gathering).filter(seats__player=None, seats__isnull=False).distinct().reverse():
        if _try_to_sit(table, player):
            return table
    return seat_party(gathering, [player])


def _try_to_sit(table: Table, player: Player, *, invited: bool = False) -> bool:
    with suppress(NoSeat):
        seating.sit_down(table.pk, player, invited=invited)
        seating.step_away(player, but_for=table.pk)
        return True
    return False


def _close(tables: QuerySet[Table]) -> None:
    tables.update(status=Table.Status.CLOSED, due_at=None, version=F("version") + 1)


def _lock(room_id: int) -> Room:
    return Room.objects.select_for_update(no_key=True).get(pk=room_id)
