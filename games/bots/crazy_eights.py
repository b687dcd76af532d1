"""Plays Crazy Eights.

Easy spends an eight as soon as it has one and names any suit. Medium saves its eights and names its
longest suit. Strong also keeps to the cards that leave it the most to play next, and steers toward
a suit that the next player had to draw on.
"""

from games.bots.bot import Bot, Strength, Turn
from games.engine.cards import Rank, Suit, without
from games.engine.crazy_eights import CrazyEightsView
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
        lacking = _next_player_lacks(turn) if turn.strength is Strength.STRONG else None
        return max(plain or eights, key=lambda move: _promise(turn.view, move, lacking))


def _suit_left(move: Move) -> Suit:
    return move.suit or move.cards[0].suit


def _promise(view: CrazyEightsView, move: Move, lacking: Suit | None) -> float:
    kept = [card for card in without(view.hand, move.cards[0]) if card.rank is not Rank.EIGHT]
    followers = sum(card.suit is _suit_left(move) for card in kept)
    return followers + 1.5 * (_suit_left(move) is lacking)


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
