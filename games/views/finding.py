"""Fetch and authorise in one step."""

from django.http import Http404

from games.catalogue import CATALOGUE, Game
from games.models import Player, Seat, Table
from games.play.sitting import Sitting, load


def game_or_404(slug: str) -> Game:
    if slug not in CATALOGUE:
        raise Http404
    return CATALOGUE[slug]


def own_seat(player: Player, table_id: int) -> tuple[Sitting, Seat]:
    try:
        sitting = load(table_id)
        return sitting, sitting.seat_of(player)
    except (Table.DoesNotExist, Seat.DoesNotExist):
        raise Http404 from None
