"""Plays Crazy Eights.

Easy spends an eight as soon as it has one and names any suit. Medium saves its eights and names its
longest suit. Strong also counts the cards that have gone, and leaves a top card that the next
player is unlikely to match, above all in a suit that they had to draw on.
"""

from collections import Counter

from games.bots.bot import Bot, Strength, Turn
from games.engine.cards import Card, Rank, Suit, without
from games.engine.crazy_eights import CrazyEights, CrazyEightsView
from games.engine.rules import Move


class CrazyEightsBot(Bot[CrazyEightsView]):
    def choose(self, turn: Turn[CrazyEightsView]) -> Move:
        if len(turn.moves) == 1:
            return turn.moves[0]
        eights = [move for move in turn.moves if move.cards[0].rank is Rank.EIGHT]
        plain = [move for move in turn.moves if move not in eights]
        if turn.strength is Strength.EASY:
            return turn.chance.choice(eights or plain)
        if turn.strength is Strength.MEDIUM and plain:
            return turn.chance.choice(plain)
        if turn.strength is Strength.MEDIUM:
            return max(eights, key=lambda move: _followers(turn.view, move))
        lacking, unseen = _next_player_lacks(turn), _unseen(turn)

        def promise(move: Move) -> float:
            awkwardness = 3 * (_suit_left(move) is lacking) - 10 * _share_that_fit(unseen, move)
            return _followers(turn.view, move) + awkwardness

        return max(plain or eights, key=promise)


def _suit_left(move: Move) -> Suit:
    return move.suit or move.cards[0].suit


def _followers(view: CrazyEightsView, move: Move) -> int:
    """How many cards it would keep in the suit that this move leaves."""
    kept = without(view.hand, move.cards[0])
    return sum(card.suit is _suit_left(move) and card.rank is not Rank.EIGHT for card in kept)


def _share_that_fit(cards: list[Card], move: Move) -> float:
    fitting = sum(card.suit is _suit_left(move) or card.rank is move.cards[0].rank for card in cards)
    return fitting / max(len(cards), 1)


def _unseen(turn: Turn[CrazyEightsView]) -> list[Card]:
    """The cards that are neither in its hand nor known to be among the discards."""
    played: list[Card] = []
    for event in turn.seen:
        if event.kind == "played":
            played += event.cards
        elif event.kind == "reshuffled":
            del played[:-1]
    pack = CrazyEights().pack(turn.view.options, turn.view.seats)
    return list((Counter(pack) - Counter([*played, *turn.view.hand])).elements())


def _next_player_lacks(turn: Turn[CrazyEightsView]) -> Suit | None:
    """The suit that the next player last had to draw on: they stop at the first that fits, and play it."""
    following = (turn.view.seat + 1) % turn.view.seats
    to_follow = lacking = None
    for event in turn.seen:
        if event.kind == "played":
            to_follow = event.suit or event.cards[0].suit
        elif event.kind == "drew" and event.seat == following:
            lacking = to_follow
    return lacking
