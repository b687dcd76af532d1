"""The fragment that a player is to see of a table, whatever state the table is in."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse

from games.catalogue import CATALOGUE
from games.match import Refusal
from games.models import Seat, Table
from games.play import seating
from games.play.screen import screen
from games.play.sitting import Sitting, read_rows, sit, work_of
from games.play.story import seat_name


@dataclass
class Scene:
    table: Table
    seats: list[Seat]

    @classmethod
    def load(cls, table_id: int) -> Self:
        return cls(*read_rows(table_id))

    @classmethod
    def of(cls, sitting: Sitting) -> Self:
        scene = cls(sitting.table, sitting.seats)
        scene.sitting = sitting
        return scene

    @cached_property
    def sitting(self) -> Sitting:
        return sit(self.table, self.seats)

    @cached_property
    def last_to_act(self) -> int | None:
        return next((seat.player_id for seat in self.seats if seat.acted_at == self.table.updated_at), None)

    def seat_of(self, player_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.player_id == player_id), None)

    def screen_for(self, player_id: int, refusal: Refusal | None = None, site: str = "") -> str:
        """`site` is the address that the player would pass on, for a private table's link."""
        table, seat = self.table, self.seat_of(player_id)
        if seat is None:
            return self._render("removed", None)
        if table.status == Table.Status.CLOSED:
            return self._render("closed", seat)
        if table.status == Table.Status.WAITING:
            return self._render("lobby", seat, self.company(player_id, site))
        if seat.standing_in:
            return self._render("away", seat, {"event_count": self.sitting.match.progress.event_count})
        context = screen(self.sitting, seat, refusal)
        if table.is_shared:
            context["version"] += context["step"]
        return render_to_string(f"games/{table.game}/table.html", context)

    def company(self, player_id: int, site: str) -> dict[str, Any]:
        table, site = self.table, site or settings.SITE_URL
        people = [seat for seat in self.seats if seat.player]
        return {
            "people": [(seat.player, seat_name(seat)) for seat in people],
            "player_id": player_id,
            "may_start": seating.may_start(table, player_id),
            "may_remove": seating.may_remove(table, player_id),
            "code_page": site + reverse("games:table-code"),
            "link": site + reverse("games:private-table", args=[table.code]) if table.code else "",
        }

    def _version_for(self, seat: Seat | None) -> int:
        """A shared table's own version leaves out what each seat does in private."""
        return self.table.version + (work_of(seat).step if seat else 0)

    def _render(self, name: str, seat: Seat | None, extra: dict[str, Any] | None = None) -> str:
        table = self.table
        context = {
            "table": table,
            "game": CATALOGUE[table.game],
            "version": self._version_for(seat),
            "paused": table.room is not None and table.room.paused,
        }
        return render_to_string(f"games/live/{name}.html", context | (extra or {}))
