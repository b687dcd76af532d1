from typing import Any

from django import template

from games.catalogue import CATALOGUE, Game
from games.play.goals import goals_to_meet

register = template.Library()


@register.inclusion_tag("games/goal_note.html", takes_context=True)
def goal_note(context: template.Context, game: Game | None = None) -> dict[str, Any]:
    """Tells a child with a goal to meet which games count, unless this is one of them."""
    player = context["current_player"]
    slugs = dict.fromkeys(goal.game for goal in goals_to_meet(player)) if player else {}
    return {"titles": [] if game and game.slug in slugs else [CATALOGUE[slug].title for slug in slugs]}
