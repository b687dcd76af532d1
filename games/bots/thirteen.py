"""Plays Thirteen, for simulations: nobody sits opposite in a solitaire.

Easy overlooks pairs. Medium takes any that it sees. Both give up when stuck. Strong asks for each
hint and follows it, as a person may.
"""

from games.bots.bot import Bot, Strength, Turn
from games.engine.rules import Move
from games.engine.thirteen import GIVE_UP, HINT, TURN, ThirteenView

OVERLOOKS = {Strength.EASY: 0.3, Strength.MEDIUM: 0.0}


class ThirteenBot(Bot[ThirteenView]):
    def choose(self, turn: Turn[ThirteenView]) -> Move:
        if turn.strength is Strength.STRONG:
            return turn.view.hint or HINT
        if GIVE_UP in turn.moves:
            return GIVE_UP
        removals = [move for move in turn.moves if move.cards]
        overlooked = TURN in turn.moves and turn.chance.random() < OVERLOOKS[turn.strength]
        return turn.chance.choice(removals) if removals and not overlooked else TURN
