"""A table's rows together with the match that they hold."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from typing import Any

import msgspec

from games.bots import Strength
from games.catalogue import CATALOGUE, Game
from games.engine import GAMES
from games.match import Chair, Hints, Match, Person, Progress, Work
from games.maths import Family
from games.maths.learner import Learner, Level
from games.models import Player, Seat, Table
from games.rows import Lookup

_seats_and_their_table = Lookup(Seat, "table", "player", "goal", "table", "table__room")
_locked_tables = Lookup(Table, "id", "room", locks=True)
_seats = Lookup(Seat, "table", "player", "goal")


@dataclass
class Sitting:
    table: Table
    seats: list[Seat]
    match: Match

    @property
    def game(self) -> Game:
        return CATALOGUE[self.table.game]

    @property
    def is_paused(self) -> bool:
        return self.table.room is not None and self.table.room.paused

    def seat_of(self, player: Player) -> Seat:
        for seat in self.seats:
            if seat.player_id == player.pk:
                return seat
        raise Seat.DoesNotExist


def load(table_id: int, *, lock: bool = False) -> Sitting:
    """A table that has been dealt. Whoever means to change it takes the lock, inside `writing()`."""
    return sit(*(lock_rows(table_id) if lock else read_rows(table_id)))


def read_rows(table_id: int) -> tuple[Table, list[Seat]]:
    """In one query, so that no move can fall between the table and its seats."""
    if not (seats := _seats_and_their_table(table_id)):
        raise Table.DoesNotExist
    return seats[0].table, seats


def lock_rows(table_id: int) -> tuple[Table, list[Seat]]:
    if not (tables := _locked_tables(table_id)):
        raise Table.DoesNotExist
    for seat in (seats := _seats(table_id)):
        seat.table = tables[0]
    return tables[0], seats


def sit(table: Table, seats: list[Seat]) -> Sitting:
    if not table.state:
        raise Table.DoesNotExist
    progress = _progress_decoder(table.game).decode(table.state)
    return Sitting(table, seats, Match(GAMES[table.game], progress, [chair_for(seat) for seat in seats]))


def chair_for(seat: Seat) -> Chair:
    player, goal = seat.player, seat.goal
    if player is None:
        return Chair(Strength(seat.bot_strength))
    person = Person(
        level=None if player.level == Player.Level.AUTO else Level(player.level),
        hints=Hints(goal.hints if goal and goal.hints else player.hints),
        steered=player.practice_deals,
        focus=Family(goal.focus) if goal and goal.focus else None,
        learner=msgspec.json.decode(player.learning or "{}", type=Learner),
        work=work_of(seat),
    )
    return Chair(Strength(seat.bot_strength), person, away=seat.standing_in)


def work_of(seat: Seat) -> Work:
    return msgspec.json.decode(seat.work or "{}", type=Work)


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def due_at(match: Match) -> datetime | None:
    due = match.progress.clock.next_due
    return None if due is None else datetime.fromtimestamp(due, UTC)


@cache
def _progress_decoder(slug: str) -> msgspec.json.Decoder[Progress[Any]]:
    generic: Any = Progress
    return msgspec.json.Decoder(generic[GAMES[slug].state_type])
