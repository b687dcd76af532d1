from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.catalogue.entry import Game, HouseRule, Line, Step
from games.engine.thirteen import ThirteenView


def present(view: ThirteenView, has_added: bool) -> dict[str, Any]:
    left = sum(card is not None for row in view.rows for card in row)
    return {
        "round_name": _("%(left)s to go") % {"left": left} if left else " ",
        "cards_left": left,
        "loners": [card for card in view.free if card.rank == view.target],
    }


TURN_A_CARD = Step(_("No pair? Turn a card."), "?! 5D")
TEN = {
    "title": pgettext_lazy("the game", "Ten"),
    "blurb": _("Clear the pyramid with pairs that make 10."),
    "cover": "5H 6C 4D",
    "guide": (Step(_("Tap two cards that make 10."), "?* + ?! = 10"), TURN_A_CARD),
}

GAME = Game(
    slug="thirteen",
    title=_("Thirteen"),
    blurb=_("Clear the pyramid with pairs that make 13."),
    practises=_("Missing numbers: pairs that make 13, or 10"),
    minutes=6,
    usual_seats=1,
    cover="KH 6C 7D",
    house_rules=(
        HouseRule("small_cards", _("Ten: ace to 9, a smaller pyramid, and pairs that make 10"), recasts=TEN),
    ),
    lines={
        "turned": Line(_("turned over %(card)s"), _("You turned over %(card)s"), "stock", "waste"),
        "removed": Line(_("cleared"), _("Cleared!"), "layout", "cleared"),
        "undid": Line(_("took a move back"), _("You took a move back")),
        "went-back": Line(_("went back"), _("You went back")),
        "restarted": Line(_("started again"), _("You started again")),
        "hinted": Line(_("asked for a hint")),
    },
    guide=(
        Step(_("Tap two cards that make 13."), "?* + ?! = 13"),
        Step(_("A king goes alone."), "KS! = 13"),
        TURN_A_CARD,
    ),
    present=present,
)
