"""Models of how a young child plays, to weigh the bots against. They are guesses, not observations."""

from games.bots import BOTS, Bot
from games.bots.bot import about
from games.bots.golf import remembered
from games.engine import GAMES, golf
from games.engine.knocking import DRAW
from games.engine.rules import Move
from games.engine.spoons import GRAB

SLIPS = 0.15
"""The share of choices that a child makes at random."""


def taking(turn):
    return next(move for move in turn.moves if move.action == "take")


class SuitCollector(Bot):
    """Takes a discard in her best suit, throws the smallest card of another, and never knocks."""

    def choose(self, turn):
        rules, view = GAMES["thirty-one"], turn.view
        if turn.chance.random() < SLIPS:
            return turn.chance.choice([move for move in turn.moves if move.action != "knock"])
        suit = rules.score(view.hand).cards[0].suit
        if len(view.hand) == 3:
            return taking(turn) if view.top_discard.suit is suit else DRAW
        return min(turn.moves, key=lambda move: (move.cards[0].suit is suit, rules.points(move.cards[0])))


class SmallCardKeeper(Bot):
    """Keeps cards of 5 or less, remembers only where the last went, and never knocks. Seat her as easy."""

    def choose(self, turn):
        view = turn.view
        if view.peeking or turn.chance.random() < SLIPS:
            return turn.chance.choice([move for move in turn.moves if move.action != "knock"])
        if view.held is None:
            return taking(turn) if golf.points(view.top_discard) <= 5 else DRAW
        if golf.points(view.held) > 5 and view.taken is None:
            return Move("discard", (view.held,))
        good = [slot for slot, card in remembered(turn).items() if golf.points(card) <= 5]
        return Move("swap", place=turn.chance.choice([slot for slot in golf.SLOTS if slot not in good]))


class Matcher(Bot):
    """Plays any card that fits, an eight last, and names a suit that she holds."""

    def choose(self, turn):
        held = {card.suit for card in turn.view.hand if card.rank != 8}
        plain = [move for move in turn.moves if move.suit is None]
        return turn.chance.choice(plain or [move for move in turn.moves if move.suit in held] or turn.moves)


class Racer(Bot):
    """Chooses as the game's bot does, grabs as soon as she may, and takes so many seconds over every move."""

    def __init__(self, slug, seconds):
        self.bot, self.seconds = BOTS[slug], seconds

    def choose(self, turn):
        return GRAB if GRAB in turn.moves else self.bot.choose(turn)

    def delay(self, turn):
        return about(self.seconds, turn.chance)


SIX_YEAR_OLDS = {
    "thirty-one": SuitCollector(),
    "golf": SmallCardKeeper(),
    "blitz": SuitCollector(),
    "crazy-eights": Matcher(),
    "speed": Racer("speed", seconds=5),
    "spoons": Racer("spoons", seconds=4),
}
