"""Fetch and authorise in one step."""

from django.conf import settings
from django.http import Http404, HttpRequest
from django.http.request import split_domain_port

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


def site_address(request: HttpRequest) -> str:
    """As other devices know it: to them, this machine is not localhost."""
    is_local = split_domain_port(request.get_host())[0] in ("localhost", "127.0.0.1")
    return str(settings.SITE_URL) if is_local else request.build_absolute_uri("/").removesuffix("/")
