from dataclasses import replace
from random import Random

import pytest

from games.bots import BOTS, Strength, Turn
from games.bots.golf import remembered
from games.bots.simulation import play
from games.engine import GAMES, Move
from tests.games.engine.tables import deal


def turn_after(rules, state, strength, *moves):
    """Seat 0's turn, with what it saw of these (seat, move) pairs."""
    seen = []
    for seat, move in moves:
        state, events = rules.apply(state, seat, Move.parse(move))
        seen += [event for event in events if event.seen_by(0)]
    return Turn(rules.view(state, 0), rules.legal_moves(state, 0), seen, strength, Random(1))


def test_the_easy_golf_bot_forgets_and_the_strong_one_does_not():
    rules = GAMES["golf"]
    state = deal(rules, "KH AH 2H 3H", "QS JS 9S 5S", then="4D 5D")
    moves = [(0, "peek 0"), (0, "got-it"), (1, "peek 1"), (1, "got-it"), (0, "draw"), (0, "swap 3")]
    turn = turn_after(rules, state, Strength.STRONG, *moves)
    assert str(remembered(turn)) == "{0: KH, 3: 5D}"
    assert str(remembered(replace(turn, strength=Strength.EASY))) == "{3: 5D}"


def test_the_strong_bot_discards_the_six_from_the_blitz_example():
    rules = GAMES["blitz"]
    state = deal(rules, "10C JC 9C", "KH 8H 5H", "2C 3D 4S", "2D 3S 4H", then="2H 6D")
    assert str(BOTS["blitz"].choose(turn_after(rules, state, Strength.STRONG, (0, "draw")))) == "discard 6D"


@pytest.mark.parametrize(("strength", "seconds"), [(Strength.EASY, 2.5), (Strength.STRONG, 0.7)])
def test_bots_take_a_human_time_to_notice_a_missing_spoon(strength, seconds):
    rules, waits = GAMES["spoons"], []
    for seed in range(5):
        for step in play(rules, rules.start(4, seed, {"letters": True}), [strength] * 4):
            if step.move.action not in ("grab", "bang"):
                continue
            if len(step.state.holders) == 1:
                first_grab = step.clock
            elif len({card.rank for card in step.state.hands[step.seat]}) > 1:
                waits.append(step.clock - first_grab)
    assert min(waits) > seconds


def test_a_bot_is_told_only_the_events_that_its_seat_saw():
    told = []

    class Listener(type(BOTS["golf"])):
        def choose(self, turn):
            told.extend(event.seat == turn.view.seat for event in turn.seen if event.kind == "saw")
            return super().choose(turn)

    list(play(GAMES["golf"], GAMES["golf"].start(3, 1), list(Strength), [Listener()] * 3))
    assert set(told) == {True}
