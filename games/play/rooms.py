"""A whole room at once: gathering it at tables, pausing it, and tidying what has been left."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.engine import GAMES
from games.models import Gathering, Player, Room, Seat, Table
from games.play import passing, seating, today
from games.play.loading import load
from games.play.saving import advance_and_save
from games.play.seating import OPEN, NoSeat
from games.storage.steps import one_job_in, step
from games.storage.transactions import writing

ABANDONED_AFTER = timedelta(minutes=30)
LONGEST_PAUSE = timedelta(minutes=20)
"""So that a forgotten pause does not stop the evening's homework."""
LONGEST_GATHERING = timedelta(hours=2)
TIDY_EVERY_SECONDS = 30
_tidy_due = 0.0


class NoSeatFor(Exception):
    def __init__(self, player: Player, number: int, table: Table) -> None:
        super().__init__(player, number, table)
        self.player, self.number, self.table = player, number, table


def gather(
    room_id: int, slug: str, table_size: int, parties: Sequence[Sequence[Player]], options: Mapping[str, Any]
) -> Gathering:
    """Deals a table to each party. Whoever else is in the room is seated when they answer the call."""
    with one_job_in(room_id):
        with step():
            disperse(room_id)
            gathering = Gathering.objects.create(
                room_id=room_id, game=slug, options=options, table_size=table_size
            )
        for party in parties:
            with step():
                seat_party(gathering, party)
        # Last, since this is what calls them.
        Room.objects.filter(pk=room_id).update(gathering=gathering)
    return gathering


def gather_for_daily_practice(room_id: int) -> None:
    gather(room_id, "", 1, (), {})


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


def numbered_tables(gathering: Gathering) -> dict[int, list[Table]]:
    """Each company's tables, oldest first. It keeps its number from game to game, until a table closes."""
    numbers: dict[int, int] = {}
    found: dict[int, list[Table]] = {}
    for table in gathering.tables.exclude(status=Table.Status.CLOSED, state="").defer("state").order_by("pk"):
        numbers[table.pk] = numbers.get(table.follows_id or 0) or len(found) + 1
        found.setdefault(numbers[table.pk], []).append(table)
    return {number: tables for number, tables in found.items() if tables[-1].status != Table.Status.CLOSED}


def table_numbers(companies: Mapping[int, Sequence[Table]]) -> dict[int, int]:
    """By player id. One whose game has ended is still of that company, unless they have since been moved."""
    numbers = {table.pk: number for number, tables in companies.items() for table in tables}
    seats = Seat.objects.filter(table__in=numbers).exclude(table__removed=F("player"))
    places = seats.alias(is_open=Q(table__status__in=OPEN)).order_by("is_open", "table_id")
    return {player: numbers[table] for player, table in places.values_list("player", "table") if player}


def answer_call(player: Player) -> Table | None:
    """The player's table in the gathering. A latecomer takes a bot's seat, or else gets a new table."""
    with writing():
        gathering = _lock(player.room_id).gathering if player.room_id else None
        if gathering is None:
            return None
        Player.objects.filter(pk=player.pk).update(gathering=gathering)
        if not gathering.game:
            seating.step_away(player)
            return today.next_table(player)
        return _own_table(gathering, player) or _seat_latecomer(gathering, player)


def answer_call_together(company: Sequence[Player]) -> Table | None:
    """Children who share a device leave the seats that were planned for them, and get one table.

    None if the gathering's game cannot be passed round.
    """
    with writing():
        gathering = _lock(company[0].room_id).gathering if company[0].room_id else None
        if gathering is None or not passing.can_be_passed(gathering.game, gathering.options, company):
            return None
        Player.objects.filter(pk__in=[player.pk for player in company]).update(gathering=gathering)
        if table := passing.table_of(company, open_tables(gathering)):
            return table
        for table in open_tables(gathering).filter(seats__player__in=company).distinct():
            for player in company:
                seating.vacate(table.pk, player.pk)
        # Never played at, so they need not keep a number.
        gathering.tables.filter(status=Table.Status.CLOSED, questions=None).delete()
        return passing.open_table(
            company, gathering.game, gathering.options, gathering.table_size, gathering=gathering
        )


def reseat(gathering: Gathering, moves: Mapping[Player, int]) -> None:
    """Moves each player to the table of that number, or to a new one with all who have the same number.

    Raises NoSeatFor, and moves nobody, if a table has no seat for one of them.
    """
    parties: dict[int, list[Player]] = {}
    with writing():
        _lock(gathering.room_id)
        companies, left = numbered_tables(gathering), []
        # Everyone gets up, and every table waits, until all have sat down, so that two players can swap.
        for player in moves:
            for table in gathering.tables.filter(seats__player=player).defer("state"):
                table.removed.add(player)
                if seating.get_up(table.pk, player.pk):
                    left.append(table.pk)
        for player, number in moves.items():
            if number not in companies:
                parties.setdefault(number, []).append(player)
            elif not _join(companies[number][-1], player, invited=True):
                raise NoSeatFor(player, number, companies[number][-1])
        for table_id in dict.fromkeys(left):
            seating.carry_on(table_id)
        for _, party in sorted(parties.items()):
            seat_party(gathering, party)
        Player.objects.filter(pk__in=[player.pk for player in moves]).update(gathering=None)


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
            if not paused and room.paused_at:
                _count_races_in_again(tables.filter(updated_at__gt=room.paused_at - ABANDONED_AFTER), now)


def tidy() -> None:
    now = timezone.now()
    paused = Room.objects.filter(paused=True, paused_at__lt=now - LONGEST_PAUSE)
    for room_id in paused.values_list("pk", flat=True):
        set_paused(room_id, False)
    gathered = Room.objects.filter(gathering__started_at__lt=now - LONGEST_GATHERING)
    for room_id in gathered.values_list("pk", flat=True):
        disperse(room_id)
    abandoned = Table.objects.filter(
        is_shared=True, status__in=OPEN, on_one_device=False, updated_at__lt=now - ABANDONED_AFTER
    )
    if abandoned.exists():
        with writing():
            _close(abandoned)


def tidy_if_due() -> None:
    """Whatever shows live play calls this, so no scheduled job is needed."""
    global _tidy_due
    if time.monotonic() >= _tidy_due:
        _tidy_due = time.monotonic() + TIDY_EVERY_SECONDS
        tidy()


def _count_races_in_again(tables: QuerySet[Table], now: datetime) -> None:
    races = [slug for slug, rules in GAMES.items() if rules.is_race]
    for table_id in tables.filter(game__in=races, status=Table.Status.PLAYING).values_list("pk", flat=True):
        loaded = load(table_id, lock=True)
        if loaded.match.progress.clock.count_in_again(now.timestamp()):
            advance_and_save(loaded, now)


def _own_table(gathering: Gathering, player: Player) -> Table | None:
    """Their company's newest: the game that has just ended, or the next if a classmate has gone on to it."""
    companies = numbered_tables(gathering)
    if (number := table_numbers(companies).get(player.pk)) is None:
        return None
    table = companies[number][-1]
    return table if table.seats.filter(player=player).exists() else _join(table, player)


def _seat_latecomer(gathering: Gathering, player: Player) -> Table:
    for table in open_tables(gathering).filter(seats__player=None, seats__isnull=False).distinct().reverse():
        if _join(table, player):
            return table
    return seat_party(gathering, [player])


def _join(table: Table, player: Player, *, invited: bool = False) -> Table | None:
    """Where the game has ended, it is the company's next table that they join."""
    with suppress(NoSeat), writing():
        if table.status == Table.Status.FINISHED:
            table = seating.rematch(table.pk, player, invited=invited)
        elif table.status == Table.Status.WAITING and table.follows_id:
            table = seating.rematch(table.follows_id, player, invited=invited)
        else:
            seating.sit_down(table.pk, player, invited=invited)
        seating.step_away(player, but_for=table.pk)
        return table
    return None


def _close(tables: QuerySet[Table]) -> None:
    tables.update(status=Table.Status.CLOSED, due_at=None, version=F("version") + 1)


def _lock(room_id: int) -> Room:
    return Room.objects.select_for_update(no_key=True).get(pk=room_id)
