from typing import Any

from django.utils.translation import gettext_lazy as _

from games.catalogue.entry import Game, HouseRule, Line
from games.engine import GAMES, Cards, Score, thirty_one
from games.engine.thirty_one import ThirtyOneView


def present(view: ThirtyOneView[Any], has_added: bool) -> dict[str, Any]:
    tokens = view.result.standings if view.result else view.tokens
    shown: dict[str, Any] = {"tokens": tokens, "my_tokens": tokens[view.seat]}
    shown["beaten"] = [_beaten_pair(hand) for hand in view.shown]
    if has_added and len(view.hand) == thirty_one.HAND_SIZE:
        shown |= {"best": GAMES["thirty-one"].score(view.hand), "suited": thirty_one.suited(view.hand)}
    return shown


def _beaten_pair(hand: Cards) -> Score | None:
    """The suited pair, where the lone card is worth more."""
    pair = thirty_one.suited(hand)
    return pair if pair and pair.total < GAMES["thirty-one"].score(hand).total else None


GAME = Game(
    slug="thirty-one",
    title=_("Thirty-One"),
    blurb=_("Collect one suit and stay on the bus."),
    practises=_("Adding two and three numbers, up to 31"),
    minutes=15,
    usual_seats=3,
    cover="AH KH 10H",
    house_rules=(
        HouseRule("tokens", _("Tokens each"), {4: "4", 3: "3", 2: "2", 1: "1"}),
        HouseRule(
            "round_limit",
            _("Length"),
            {0: _("To the last rider"), 3: _("3 rounds"), 5: _("5 rounds"), 10: _("10 rounds")},
        ),
        HouseRule("instant_31", _("A 31 ends the round, and all the others lose a token")),
        HouseRule("knocker_loses_two", _("A knocker who is lowest loses two tokens")),
        HouseRule("small_cards", _("Small cards: only 2 to 7")),
    ),
    lines={
        "drew": Line(_("drew a card"), _("You drew a card"), "stock", "seat-{seat}"),
        "took": Line(_("took %(card)s"), _("You took %(card)s"), "discard", "seat-{seat}"),
        "discarded": Line(_("put down %(card)s"), _("You put down %(card)s"), "seat-{seat}", "discard"),
        "knocked": Line(_("knocked!"), _("You knocked!")),
        "stood": Line(_("kept the same cards"), _("You kept your cards")),
        "showdown": Line(_("Everyone shows their cards!")),
    },
    present=present,
)
