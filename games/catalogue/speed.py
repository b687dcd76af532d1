from typing import Any

from django.utils.translation import gettext_lazy as _

from games.catalogue.entry import Game, HouseRule, Line, Step
from games.engine.speed import CARDS_EACH, SpeedView, fits

RELAXED = HouseRule("relaxed", _("Relaxed: the computer players take their time"))


def present(view: SpeedView, has_added: bool) -> dict[str, Any]:
    piles = {
        card: place
        for place, top in reversed(list(enumerate(view.tops)))
        for card in view.hand
        if top and fits(card, top)
    }
    cards_left = map(sum, zip(view.hand_sizes, view.draw_sizes, strict=True))
    return {
        "slots": [(card, piles.get(card) if card else None) for card in view.slots],
        "playable": [card for card in view.hand if card in piles],
        "lanes": [{"left": left, "played": CARDS_EACH - left, "dealt": CARDS_EACH} for left in cards_left],
        "round_name": " ",
    }


GAME = Game(
    slug="speed",
    title=_("Speed"),
    blurb=_("No turns! Race to play your cards, one up or one down."),
    practises=_("One more and one less, then adding the cards left"),
    minutes=2,
    usual_seats=2,
    cover="6C 7H 8S",
    house_rules=(RELAXED,),
    lines={
        "played": Line(_("played %(card)s"), source="hand-{seat}", target="pile-{place}"),
        "flipped": Line(_("Two new cards are turned up.")),
        "reshuffled": Line(_("The middle cards are shuffled.")),
        "showdown": Line(_("The race is over!")),
    },
    guide=(
        Step(_("Tap one more or one less."), "7H / 6C* 8S!"),
        Step(_("An ace goes with a king or a 2."), "AS / KD* 2H*"),
        Step(_("No turns! Play all your cards first."), ":crown / 9C!"),
    ),
    present=present,
    script="js/games/speed.js",
)
