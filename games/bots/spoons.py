"""Plays Spoons at a person's pace.

It collects the rank that it holds most of. It takes a while to notice a missing spoon, longer if
that went quietly. The easy bot muddles its cards and always bangs, so a child has fair warning.
"""

from games.bots.bot import Bot, Strength, Turn, about
from games.engine.rules import Move
from games.engine.spoons import BANG, GRAB, SpoonsView, is_four_of_a_kind

SECONDS_A_PASS = {Strength.EASY: 3.0, Strength.MEDIUM: 2.0, Strength.STRONG: 1.3}
SECONDS_TO_NOTICE = {Strength.EASY: 5.0, Strength.MEDIUM: 2.8, Strength.STRONG: 1.4}
RELAXED_SECONDS_TO_NOTICE = {Strength.EASY: 20.0, Strength.MEDIUM: 15.0, Strength.STRONG: 11.0}
RELAXED_PASSING = 2.0
AFTER_A_BANG = 0.75
MUDDLES = {Strength.EASY: 0.1, Strength.MEDIUM: 0.05, Strength.STRONG: 0.02}
"""Never zero: two players who each cling to a pair of sevens would wait for ever."""
BANGS = {Strength.EASY: 1.0, Strength.MEDIUM: 0.5, Strength.STRONG: 0.0}


class SpoonsBot(Bot[SpoonsView]):
    def choose(self, turn: Turn[SpoonsView]) -> Move:
        passes = [move for move in turn.moves if move.cards]
        if is_four_of_a_kind(turn.view.hand):
            return BANG if turn.chance.random() < BANGS[turn.strength] else GRAB
        if GRAB in turn.moves and (not passes or _has_had_time_to_notice(turn)):
            return GRAB
        return _pass(turn, passes)

    def delay(self, turn: Turn[SpoonsView]) -> float:
        view = turn.view
        if view.spoons_left == view.spoons:
            seconds = SECONDS_A_PASS[turn.strength] * (RELAXED_PASSING if view.options.relaxed else 1)
        else:
            noticing = RELAXED_SECONDS_TO_NOTICE if view.options.relaxed else SECONDS_TO_NOTICE
            seconds = noticing[turn.strength] * (AFTER_A_BANG if view.banged else 1)
        return about(seconds, turn.chance)


def _has_had_time_to_notice(turn: Turn[SpoonsView]) -> bool:
    """A move that was already due when the spoon went is still a pass; the wait after it is the noticing."""
    return any(event.kind == "played-on" for event in turn.seen)


def _pass(turn: Turn[SpoonsView], passes: list[Move]) -> Move:
    if turn.chance.random() < MUDDLES[turn.strength]:
        return turn.chance.choice(passes)
    # Among equals it lets an old card go, so that the odd card another player needs keeps moving.
    ranks = [card.rank for card in (*turn.view.hand, turn.view.incoming) if card]
    fewest = min(map(ranks.count, ranks))
    spare = [move for move in passes if ranks.count(move.cards[0].rank) == fewest]
    return turn.chance.choice([move for move in spare if move.cards[0] != turn.view.incoming] or spare)
