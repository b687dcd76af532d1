"""A table's rows together with the match that they hold."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache, cached_property
from typing import Any

import msgspec

from games.bots import Strength
from games.catalogue import CATALOGUE, Game
from games.engine import GAMES
from games.match import Chair, Match, Person, Progress, Work
from games.models import Seat, Table
from games.storage.rows import Lookup
from games.storage.tutors import tutor_for

_seats_and_their_table = Lookup(Seat, "table", "player", "goal", "table", "table__room")
_locked_tables = Lookup(Table, "id", "room", locks=True)
_seats = Lookup(Seat, "table", "player", "goal")


@dataclass
class LoadedTable:
    table: Table
    seats: list[Seat]

    @cached_property
    def match(self) -> Match:
        """Raises DoesNotExist until the cards are dealt."""
        if not self.table.state:
            raise Table.DoesNotExist
        progress = _progress_decoder(self.table.game).decode(self.table.state)
        return Match(GAMES[self.table.game], progress, [chair_for(seat) for seat in self.seats])

    @property
    def game(self) -> Game:
        return CATALOGUE[self.table.game].under(self.table.options)

    @property
    def is_paused(self) -> bool:
        return self.table.room is not None and self.table.room.paused

    def seat_of(self, player_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.player_id == player_id), None)


def load(table_id: int, *, lock: bool = False) -> LoadedTable:
    """Whoever means to change it takes the lock, inside `writing()`."""
    return LoadedTable(*(lock_rows(table_id) if lock else read_rows(table_id)))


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


def chair_for(seat: Seat, now: datetime | None = None) -> Chair:
    person = None
    if seat.player:
        person = Person(tutor_for(seat.player, seat.goal, now), work_of(seat), is_visitor=seat.is_visitor)
    return Chair(Strength(seat.bot_strength), person, away=seat.standing_in)


def work_of(seat: Seat) -> Work:
    return msgspec.json.decode(seat.work or "{}", type=Work)


def due_at(match: Match) -> datetime | None:
    due = match.progress.clock.next_due
    return None if due is None else datetime.fromtimestamp(due, UTC)


@cache
def _progress_decoder(slug: str) -> msgspec.json.Decoder[Progress[Any]]:
    generic: Any = Progress
    return msgspec.json.Decoder(generic[GAMES[slug].state_type])
