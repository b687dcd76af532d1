from django.utils.translation import gettext_lazy as _

from games.catalogue.entry import Game, HouseRule, Line

GAME = Game(
    slug="thirty-one",
    title=_("Thirty-One"),
    blurb=_("Collect one suit and stay on the bus."),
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
    },
)
