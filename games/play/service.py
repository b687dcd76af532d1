"""The one way that a person changes a table: lock it, check, apply, record, commit."""

from dataclasses import dataclass

from django.utils import timezone

from games.engine import Move, parse_cards
from games.match import Match, Refusal, Refused
from games.models import Player, Seat, Table
from games.play.saving import save
from games.play.sitting import Sitting, load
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
            _check(sitting, action, person.work.step)
            _perform(sitting.match, seat.number, action)
        except Refused as refused:
            return Reply(sitting, seat, refused.reason)
        person.work.requests = [*person.work.requests, action.request_id][-REQUESTS_REMEMBERED:]
        now = timezone.now()
        sitting.match.advance(now.timestamp())
        save(sitting, now, seat, action.request_id)
    return Reply(sitting, seat)


def tick(table_id: int) -> None:
    """Does what is due at a table. Any process may call it: under the lock, a due move is made once."""
    with writing():
        sitting, now = load(table_id, lock=True), timezone.now()
        due = sitting.table.due_at
        if due and due <= now and sitting.table.status == Table.Status.PLAYING and not sitting.is_paused:
            sitting.match.advance(now.timestamp())
            save(sitting, now)


def _check(sitting: Sitting, action: Action, step: int) -> None:
    if sitting.is_paused:
        raise Refused(Refusal.PAUSED)
    # A race judges a move against the present state, however old the page that sent it.
    racing = sitting.match.rules.is_race and action.verb == "move"
    if sitting.table.status != Table.Status.PLAYING or (action.step != step and not racing):
        raise Refused(Refusal.STALE)


def _perform(match: Match, seat: int, action: Action) -> None:
    match action.verb:
        case "move":
            match.move(seat, _read_move(action.text))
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
