"""Playing cards, and the short text that names them: "QS", "10H"."""

from enum import IntEnum, StrEnum
from typing import NamedTuple


class Suit(StrEnum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"


class Rank(IntEnum):
    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13

    @property
    def corner(self) -> str:
        """What is printed in the card's corner."""
        return str(self.value) if Rank.TWO <= self <= Rank.TEN else self.name[0]


class Card(NamedTuple):
    """Twins from two packs are equal, so either one answers to a move that names it."""

    rank: Rank
    suit: Suit

    def __str__(self) -> str:
        return f"{self.rank.corner}{self.suit}"

    def __repr__(self) -> str:
        return str(self)


Cards = tuple[Card, ...]

PACK: Cards = tuple(Card(rank, suit) for suit in Suit for rank in Rank)
_BY_NAME = {str(card): card for card in PACK}


def parse_cards(text: str) -> Cards:
    """The cards in text such as "QS 9D 10H"."""
    try:
        return tuple(_BY_NAME[name.upper()] for name in text.split())
    except KeyError as error:
        raise ValueError(f"{error} is not a card: write a rank and a suit, such as QS or 10H") from None


def format_cards(cards: Cards) -> str:
    return " ".join(map(str, cards))


def without(cards: Cards, card: Card) -> Cards:
    """The cards less one copy of this card."""
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]


def pip_value(card: Card) -> int:
    """The usual count: an ace is 1 and a court card 10."""
    return min(card.rank.value, 10)
