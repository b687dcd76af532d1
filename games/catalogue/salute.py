from typing import Any

from django.utils.translation import gettext_lazy as _

from games.catalogue import fact_games
from games.catalogue.entry import Game, HouseRule, Line, Step
from games.engine import GAMES
from games.engine.salute import SEATS, SaluteView


def present(view: SaluteView, has_added: bool) -> dict[str, Any]:
    cards, called = view.cards, view.called
    if view.result:
        cards = tuple(score.cards[0] if score else None for score in view.result.scores)
    if view.seat == view.captain:
        called = GAMES["salute"].score(tuple(filter(None, cards))).total if has_added else None
    return fact_games.present(view, SEATS - 1) | {"cards": cards, "called": called}


GAME = Game(
    slug="salute",
    title=_("Salute"),
    blurb=_("Hear the total, and work out the card on your head."),
    practises=_("Missing numbers: subtraction by thinking of addition"),
    minutes=3,
    usual_seats=SEATS,
    cover="8D 7C",
    house_rules=(HouseRule("lowest_wins", _("The smallest number wins")),),
    lines={"called": Line(_("called the total"))},
    guide=(
        Step(_("You can’t see your own card."), "4D ?*"),
        Step(_("Work it out from the total."), "?* + 4D = …"),
        Step(_("Tap the winner."), ":crown / 9H!"),
    ),
    present=present,
    guided_rounds=3,
    script=fact_games.SCRIPT,
    shared_styles=fact_games.STYLES,
    is_luck=True,
)
