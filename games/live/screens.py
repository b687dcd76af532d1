"""The fragment that a player is to see of a table, whatever state the table is in."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from django.template.loader import render_to_string

from games.match import Refusal
from games.models import Seat, Table
from games.play.screen import screen
from games.play.sitting import Sitting, read_rows, sit


@dataclass
class Scene:
    table: Table
    seats: list[Seat]

    @classmethod
    def load(cls, table_id: int) -> Self:
        return cls(*read_rows(table_id))

    @cached_property
    def sitting(self) -> Sitting:
        return sit(self.table, self.seats)

    @cached_property
    def last_to_act(self) -> int | None:
        return next((seat.player_id for seat in self.seats if seat.acted_at == self.table.updated_at), None)

    def seat_of(self, player_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.player_id == player_id), None)

    def screen_for(self, player_id: int) -> str:
        seat = self.seat_of(player_id)
        assert seat
        return game_screen(self.sitting, seat)


def game_screen(sitting: Sitting, seat: Seat, refusal: Refusal | None = None) -> str:
    context = screen(sitting, seat, refusal)
    if sitting.table.is_shared:
        # A shared table's version leaves out what each seat does in private.
        context["version"] += context["step"]
    return render_to_string(f"games/{sitting.table.game}/table.html", context)
