"""Plays Speed at a person's pace. Strength is mostly speed; the strong bot also looks for runs."""

from games.bots.bot import Bot, Strength, Turn, about
from games.engine.cards import Card, Cards, without
from games.engine.rules import Move
from games.engine.speed import FLIP, SpeedView, fits

SECONDS_A_CARD = {Strength.EASY: 8.0, Strength.MEDIUM: 4.0, Strength.STRONG: 1.8}
RELAXED_SECONDS_A_CARD = {Strength.EASY: 25.0, Strength.MEDIUM: 16.0, Strength.STRONG: 11.0}


class SpeedBot(Bot[SpeedView]):
    def choose(self, turn: Turn[SpeedView]) -> Move:
        if turn.strength is not Strength.STRONG or FLIP in turn.moves:
            return turn.chance.choice(turn.moves)
        return max(turn.moves, key=lambda move: _run_from(move.cards[0], turn.view.hand))

    def delay(self, turn: Turn[SpeedView]) -> float:
        pace = RELAXED_SECONDS_A_CARD if turn.view.options.relaxed else SECONDS_A_CARD
        return about(pace[turn.strength], turn.chance)


def _run_from(card: Card, hand: Cards) -> int:
    """The most cards that could be played one on another, beginning with this one."""
    rest = without(hand, card)
    return 1 + max((_run_from(other, rest) for other in rest if fits(other, card)), default=0)
