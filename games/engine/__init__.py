"""The card games. Pure: no Django, clock or global randomness."""

from games.engine.cards import Card, Cards, Rank, Suit, parse_cards
from games.engine.rules import DEAL, AnyRules, Event, IllegalMove, Move, Score

GAMES: dict[str, AnyRules] = {}

__all__ = [
    "DEAL",
    "GAMES",
    "AnyRules",
    "Card",
    "Cards",
    "Event",
    "IllegalMove",
    "Move",
    "Rank",
    "Score",
    "Suit",
    "parse_cards",
]
