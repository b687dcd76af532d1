from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.catalogue.entry import Game, HouseRule, Line
from games.engine.thirteen import ThirteenView


def present(view: ThirteenView, has_added: bool) -> dict[str, Any]:
    left = sum(card is not None for row in view.rows for card in row)
    words = ngettext("%(left)s card to go", "%(left)s cards to go", left) % {"left": left}
    return {
        "round_name": words,
        "cards_left": left,
        "loners": [card for card in view.free if card.rank == view.target],
    }


GAME = Game(
    slug="thirteen",
    title=_("Thirteen"),
    blurb=_("Clear the pyramid with pairs that make 13."),
    practises=_("Missing numbers: pairs that make 13, or 10"),
    minutes=6,
    usual_seats=1,
    cover="KH 6C 7D",
    house_rules=(HouseRule("small_cards", _("Ten: ace to 9, a smaller pyramid, and pairs that make 10")),),
    lines={
        "turned": Line(_("turned over %(card)s"), _("You turned over %(card)s"), "stock", "waste"),
        "removed": Line(_("cleared"), _("Cleared!"), "layout", "cleared"),
        "undid": Line(_("took a move back"), _("You took a move back")),
        "restarted": Line(_("started again"), _("You started again")),
        "hinted": Line(_("asked for a hint")),
    },
    present=present,
)
