"""What cards are called, in the reader's language."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy

from games.engine import Card, Rank, Suit

SUIT_NAMES = {
    Suit.CLUBS: pgettext_lazy("suit", "clubs"),
    Suit.DIAMONDS: pgettext_lazy("suit", "diamonds"),
    Suit.HEARTS: pgettext_lazy("suit", "hearts"),
    Suit.SPADES: pgettext_lazy("suit", "spades"),
}


def card_name(card: Card) -> str:
    """Such as "8 of hearts"."""
    ranks = {
        Rank.ACE: pgettext("rank", "ace"),
        Rank.JACK: pgettext("rank", "jack"),
        Rank.QUEEN: pgettext("rank", "queen"),
        Rank.KING: pgettext("rank", "king"),
    }
    return _("%(rank)s of %(suit)s") % {
        "rank": ranks.get(card.rank, card.rank.value),
        "suit": SUIT_NAMES[card.suit],
    }


def the_card(card: Card) -> str:
    """Such as "the 8 of hearts". The jack and queen have their own words, for articles that must agree."""
    own_words = {
        Rank.JACK: pgettext("a jack", "the %(card)s"),
        Rank.QUEEN: pgettext("a queen", "the %(card)s"),
    }
    return own_words.get(card.rank, _("the %(card)s")) % {"card": card_name(card)}
