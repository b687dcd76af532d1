"""Fetch and authorise in one step."""

from django.http import Http404, HttpRequest

from games.catalogue import CATALOGUE, Game
from games.models import Player, Table
from games.play.loading import LoadedTable, load
from games.visitors.addresses import shareable_address


def game_or_404(slug: str) -> Game:
    if slug not in CATALOGUE:
        raise Http404
    return CATALOGUE[slug]


def own_table(player: Player, table_id: int) -> LoadedTable:
    """A table in any state, for one who sits at it or was sent from it."""
    try:
        loaded = load(table_id)
    except Table.DoesNotExist:
        raise Http404 from None
    if loaded.seat_of(player.pk) is None and not loaded.table.removed.contains(player):
        raise Http404
    return loaded


def site_of(request: HttpRequest) -> str:
    """What comes before the path in a private table's link."""
    return shareable_address(request, "/").removesuffix("/")
