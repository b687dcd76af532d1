from collections import Counter
from typing import Any

from django.utils.translation import gettext_lazy as _

from games.catalogue.entry import Game, HouseRule, Line, Step
from games.catalogue.speed import RELAXED
from games.engine import Card
from games.engine.spoons import GRABS, SpoonsView, is_four_of_a_kind

# Translators: exactly five letters, earned one at a time for each missed spoon.
WORD = _("SPOON")


def present(view: SpoonsView, has_added: bool) -> dict[str, Any]:
    misses = view.result.standings if view.result else view.misses
    shown: dict[str, Any] = {
        "letters": [str(WORD)[:count] if view.options.letters else "" for count in misses],
        "spare": _spare(view),
        "has_four": is_four_of_a_kind(view.hand),
        "spoon_gone": view.spoons_left < view.spoons,
        "passes_to": _passes_to(view),
    }
    if view.options.letters:
        number = sum(view.misses) + 1
        shown["round_name"] = _("Grab %(number)s of %(grabs)s") % {"number": number, "grabs": GRABS}
    return shown


def _spare(view: SpoonsView) -> list[Card]:
    """The cards that match least, which glow for a beginner."""
    if view.incoming is None or view.spoons_left < view.spoons or is_four_of_a_kind(view.hand):
        return []
    cards = (*view.hand, view.incoming)
    ranks = Counter(card.rank for card in cards)
    return [card for card in cards if ranks[card.rank] == min(ranks.values())]


def _passes_to(view: SpoonsView) -> int | None:
    """None for the last player, who passes to the trash."""
    left = next((seat for seat in view.playing if seat > view.seat), view.playing[0])
    return None if left == view.dealer else left


GAME = Game(
    slug="spoons",
    title=_("Spoons"),
    blurb=_("Collect four of a kind, then grab a spoon!"),
    practises=_("Doubles, and adding four cards"),
    minutes=8,
    usual_seats=4,
    cover="7C 7H 7S 7D",
    house_rules=(HouseRule("letters", _("Nobody is out: a missed spoon earns a letter")), RELAXED),
    lines={
        "banged": Line(_("took a spoon with a bang!"), _("Bang! You took a spoon.")),
        "grabbed": Line(_("took a spoon"), _("You took a spoon.")),
        "showdown": Line(_("The round is over!")),
    },
    guide=(
        Step(_("Collect four of a kind."), "7C* 7H* 7S* 7D*"),
        Step(_("Tap a card to pass it on."), "7C 7H 7S 2D!"),
        Step(_("Got four? Spoon gone? Grab one!"), ":spoon :spoon! :spoon"),
    ),
    present=present,
    lowest_wins=True,
    losers_pay=True,
    script="js/games/spoons.js",
)
