from collections import Counter
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.catalogue.entry import Game, Line, Step
from games.engine import Card, Rank, Suit
from games.engine.crazy_eights import CrazyEightsView

SUIT_ORDER = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)
"""Black and red by turns, so that neighbours are easy to tell apart."""
BACKS_SHOWN = 5


class Held(NamedTuple):
    card: Card
    key: str
    """Tells twins from two packs apart."""
    names_a_suit: bool


def present(view: CrazyEightsView, has_added: bool) -> dict[str, Any]:
    hand = sorted(view.hand, key=lambda card: (SUIT_ORDER.index(card.suit), card.rank))
    held = [
        Held(card, f"{card}-{hand[:place].count(card)}", card.rank is Rank.EIGHT and len(hand) > 1)
        for place, card in enumerate(hand)
    ]
    in_suit = Counter(card.suit for card in hand if card.rank is not Rank.EIGHT)
    return {
        "round_name": " ",
        "held": held,
        "suits": [(suit, in_suit[suit]) for suit in SUIT_ORDER],
        "backs": [min(size, BACKS_SHOWN) for size in view.hand_sizes],
    }


GAME = Game(
    slug="crazy-eights",
    title=_("Crazy Eights"),
    blurb=_("Match the suit or the number. Eights are wild."),
    practises=_("Keeping a running total, past 100"),
    minutes=5,
    usual_seats=3,
    cover="8C 8D 8S",
    house_rules=(),
    lines={
        "drew": Line(_("drew a card"), _("You drew a card"), "stock", "seat-{seat}", "up"),
        "played": Line(_("played %(card)s"), _("You played %(card)s"), "seat-{seat}", "discard", "down"),
        "named": Line(_("chose %(suit)s"), _("You chose %(suit)s")),
        "passed": Line(_("passed"), _("You passed")),
        "reshuffled": Line(_("The cards are shuffled into a new pack.")),
        "showdown": Line(_("Everyone shows their cards!")),
    },
    guide=(
        Step(_("Match the suit or the number."), "5D / 9D* 5S*"),
        Step(_("An eight goes on anything."), "KH / 8C!"),
        Step(_("Play your last card to win!"), ":crown / 3C!"),
    ),
    present=present,
    script="js/games/crazy-eights.js",
)
