"""Fetch and authorise in one step."""

from django.http import Http404, HttpRequest

from games.addresses import shareable_address
from games.catalogue import CATALOGUE, Game
from games.live.screens import Scene
from games.models import Player, Table


def game_or_404(slug: str) -> Game:
    if slug not in CATALOGUE:
        raise Http404
    return CATALOGUE[slug]


def own_scene(player: Player, table_id: int) -> Scene:
    """A table in any state, for one who sits at it or was sent from it."""
    try:
        scene = Scene.load(table_id)
    except Table.DoesNotExist:
        raise Http404 from None
    if scene.seat_of(player.pk) is None and not scene.table.removed.contains(player):
        raise Http404
    return scene


def site_of(request: HttpRequest) -> str:
    """What comes before the path in a private table's link."""
    return shareable_address(request, "/").removesuffix("/")
