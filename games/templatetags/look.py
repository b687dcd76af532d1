"""Hands a player's preferences to the style sheets and scripts."""

from dataclasses import asdict

from django import template
from django.forms.utils import flatatt

from games.models import Player
from games.preferences.choices import Preferences

register = template.Library()


@register.simple_tag
def look_attributes(player: Player | None) -> str:
    """For the root element: `data-card-back="tiger" data-large-cards`."""
    chosen = asdict(Preferences.of(player))
    return flatatt({f"data-{name.replace('_', '-')}": value for name, value in chosen.items()})
