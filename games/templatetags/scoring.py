"""The way from a rule sheet to its scorekeeper."""

from django import template
from django.urls import reverse

from games.catalogue import Game
from games.scoring.sheet import SCORED
from games.visitors.addresses import shareable_address

register = template.Library()


@register.simple_tag(takes_context=True)
def scorekeeper_address(context: template.RequestContext, game: Game) -> str:
    """With the sheet's house rules. Empty for a game that has no scorekeeper."""
    if game.slug not in SCORED:
        return ""
    address = shareable_address(context.request, reverse("games:score-set-up", args=[game.slug]))
    return f"{address}?{query}" if (query := context.get("house_rules_query")) else address
