"""The one way that a person changes a table: lock it, check, apply, record, commit."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import F
from django.utils import timezone

from games.engine import Move, parse_cards
from games.match import Match, Refusal, Refused
from games.models import Player, Seat, Table
from games.play import absence
from games.play.changes import ring
from games.play.opening import goal_for
from games.play.saving import go_on, next_due
from games.play.sitting import Sitting, due_at, load, lock_rows, sit
from games.transactions import writing

REQUESTS_REMEMBERED = 16
LONGEST_ANSWER = 4


@dataclass(frozen=True, slots=True)
class Action:
    """What a table's form posted, not yet trusted."""

    verb: str
    """One of "move", "answer", "pick", "hint" and "another-way"."""
    text: str = ""
    step: int | None = None
    request_id: str = ""
    milliseconds: int | None = None


@dataclass(frozen=True, slots=True)
class Reply:
    sitting: Sitting
    seat: Seat
    refusal: Refusal | None = None


def act(table_id: int, player: Player, action: Action) -> Reply:
    """Raises DoesNotExist unless the player sits at this table."""
    with writing():
        sitting = load(table_id, lock=True)
        seat = sitting.seat_of(player)
        person = sitting.match.chairs[seat.number].person
        assert person
        if action.request_id and action.request_id in person.work.requests:
            return Reply(sitting, seat)
        try:
            _check(sitting, seat, action, person.work.step)
            _perform(sitting.match, seat.number, action)
        except Refused as refused:
            return Reply(sitting, seat, refused.reason)
        person.work.requests = [*person.work.requests, action.request_id][-REQUESTS_REMEMBERED:]
        if sitting.table.is_shared and person.work.sums.ready:
            _take_up_goal(sitting, seat, player)
        go_on(sitting, timezone.now(), seat, action.request_id)
    return Reply(sitting, seat)


def stir(table_id: int, player: Player) -> None:
    """Notes that the player is at the table, and gives back a seat that a bot was keeping for them."""
    with writing():
        table, seats = lock_rows(table_id)
        now = timezone.now()
        for seat in (seat for seat in seats if seat.player_id == player.pk):
            seat.stirred_at = seat.connected_at = now
            seat.save(update_fields=["stirred_at", "connected_at"])
            if seat.standing_in and table.status == Table.Status.PLAYING:
                sitting = sit(table, seats)
                absence.set_away(sitting, seat, False)
                go_on(sitting, now)


def tick(table_id: int) -> None:
    """Does what is due at a table. Any process may call it: under the lock, a due move is made once."""
    with writing():
        (table, seats), now = lock_rows(table_id), timezone.now()
        if table.due_at is None or table.due_at > now or (table.room and table.room.paused):
            return
        if table.status == Table.Status.PLAYING:
            _play_on(sit(table, seats), now, was_watched=now - table.due_at < absence.UNWATCHED_AFTER)
        else:
            # In a lobby the host's time is up, and anyone may start.
            Table.objects.filter(pk=table_id).update(due_at=None, version=F("version") + 1)
            ring(table_id)


def _play_on(sitting: Sitting, now: datetime, *, was_watched: bool) -> None:
    away = absence.overdue(sitting, now)
    if not was_watched or len(away) == len(sitting.match.people):
        # Nobody has been kept waiting, so the wait starts again.
        away = []
        for seat in (seat for seat in sitting.seats if seat.awaited_since):
            seat.awaited_since = now
            seat.save(update_fields=["awaited_since"])
    for seat in away:
        absence.set_away(sitting, seat, True)
    if away or ((bots_due := due_at(sitting.match)) and bots_due <= now):
        go_on(sitting, now)
    else:
        Table.objects.filter(pk=sitting.table.pk).update(due_at=next_due(sitting))


def _take_up_goal(sitting: Sitting, seat: Seat, player: Player) -> None:
    """Between rounds, since a goal may have been set, met or closed since the player sat down."""
    goal = goal_for(player, sitting.table.game)
    if goal and goal != seat.goal:
        seat.goal = goal
        seat.save(update_fields=["goal"])


def _check(sitting: Sitting, seat: Seat, action: Action, step: int) -> None:
    if sitting.is_paused:
        raise Refused(Refusal.PAUSED)
    # A race judges a move against the present state, however old the page that sent it.
    racing = sitting.match.rules.is_race and action.verb == "move"
    is_playing = sitting.table.status == Table.Status.PLAYING and not seat.standing_in
    if not is_playing or (action.step != step and not racing):
        raise Refused(Refusal.STALE)


def _perform(match: Match, seat: int, action: Action) -> None:
    match action.verb:
        case "move":
            match.move(seat, _read_move(action.text), action.milliseconds)
        case "answer":
            match.answer(seat, _read_number(action.text), action.milliseconds)
        case "pick":
            try:
                cards = parse_cards(action.text)
            except ValueError:
                cards = ()
            match.pick(seat, cards)
        case "hint":
            match.hint(seat)
        case "another-way":
            match.another_way(seat)
        case _:
            raise Refused(Refusal.ILLEGAL)


def _read_move(text: str) -> Move:
    try:
        return Move.parse(text)
    except ValueError:
        raise Refused(Refusal.ILLEGAL) from None


def _read_number(text: str) -> int:
    digits = text.strip()
    if not digits.isdecimal() or len(digits) > LONGEST_ANSWER:
        raise Refused(Refusal.NOT_A_NUMBER)
    return int(digits)
