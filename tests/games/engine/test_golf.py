from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import pytest

from games.engine import GAMES, parse_cards
from games.engine.cards import PACK
from games.engine.knocking import TURN_CAP, Ending
from games.engine.rules import Purpose, Slip
from tests.games.engine.tables import act, deal, legal, piles, turns

rules = GAMES["golf"]
LOW, HIGH = "KH AH 2H 3H", "QS JS 9S 5S"
FACE_DOWN = (None,) * 4


def peeked(state):
    for seat in range(state.seats):
        state = act(rules, state, seat, "peek 0", "got-it")
    return state


def ready(*hands, **options):
    return peeked(deal(rules, *hands, then="4D 5D", **options))


def knocked(state):
    state = turns(rules, state, "knock")
    while state.result is None:
        state = turns(rules, state, "draw", f"discard {state.stock[0]}")
    return state


def test_an_ace_is_one_a_king_nothing_and_pairs_do_not_cancel():
    assert rules.score(parse_cards("AS KS QS JS")).addends == (1, 0, 10, 10)
    assert rules.score(parse_cards("7S 7H 9S 9H")).total == 32


def test_the_figures_over_all_270725_hands():
    worth = Counter(map(sum, combinations(map(rules.points, PACK), 4)))
    assert Fraction(sum(worth.elements()), 270_725) == Fraction(300, 13)
    assert (worth[0], worth[40], sum(worth[total] for total in range(11))) == (1, 495, 8_311)


def test_a_peek_is_private_and_stays_in_view_until_got_it():
    state = act(rules, deal(rules, LOW, HIGH), 1, "peek 2")
    assert rules.view(state, 1).slots == (FACE_DOWN, (None, None, *parse_cards("9S"), None))
    assert rules.view(state, 0).slots == (FACE_DOWN, FACE_DOWN)
    assert legal(rules, state, 1) == ["got-it"]
    assert rules.view(act(rules, state, 1, "got-it"), 1).slots == (FACE_DOWN, FACE_DOWN)


def test_play_waits_until_everyone_has_peeked():
    state = act(rules, deal(rules, LOW, HIGH, then="4D"), 0, "peek 0", "got-it")
    assert legal(rules, state, 0) == []
    assert legal(rules, act(rules, state, 1, "peek 3", "got-it"), 0) == ["draw", "take 4D", "knock"]


def test_by_house_rule_there_are_two_peeks_at_different_cards():
    state = act(rules, deal(rules, LOW, HIGH, two_peeks=True), 0, "peek 1")
    assert legal(rules, state, 0) == ["peek 0", "peek 2", "peek 3"]
    assert legal(rules, act(rules, state, 0, "peek 2"), 0) == ["got-it"]


def test_a_drawn_card_is_private_and_may_be_swapped_or_discarded_but_it_is_too_late_to_knock():
    state = turns(rules, ready(LOW, HIGH), "draw")
    assert legal(rules, state, 0) == ["swap 0", "swap 1", "swap 2", "swap 3", "discard 5D"]
    assert [str(rules.view(state, seat).held) for seat in (0, 1)] == ["5D", "None"]


def test_a_taken_discard_must_be_swapped_in():
    assert legal(rules, turns(rules, ready(LOW, HIGH), "take 4D"), 0) == [
        "swap 0",
        "swap 1",
        "swap 2",
        "swap 3",
    ]


def test_the_replaced_card_goes_face_up_and_the_new_one_face_down():
    state = turns(rules, ready(LOW, HIGH), "draw", "swap 2")
    assert state.hands[0] == parse_cards("KH AH 5D 3H")
    assert str(rules.view(state, 1).top_discard) == "2H"
    assert rules.view(state, 0).slots[0] == FACE_DOWN


def test_by_house_rule_seen_cards_stay_visible_to_their_owner_alone():
    state = turns(rules, ready(LOW, HIGH, seen_cards_stay=True), "draw", "swap 2")
    assert list(map(str, rules.view(state, 0).slots[0])) == ["KH", "None", "5D", "None"]
    assert rules.view(state, 1).slots[0] == FACE_DOWN


def test_a_knock_is_instead_of_drawing_and_leaves_the_others_one_turn():
    assert legal(rules, turns(rules, ready(LOW, HIGH), "knock"), 1) == ["draw", "take 4D"]
    state = knocked(ready(LOW, HIGH))
    assert (state.turns_played, rules.outcome(state).winners) == (2, (0,))
    assert rules.view(state, 1).slots == piles(LOW, HIGH)


def test_ties_share():
    assert rules.outcome(knocked(ready(LOW, HIGH, "KC KD 2C 4C"))).winners == (0, 2)


def test_an_empty_stock_brings_the_showdown():
    state = turns(rules, replace(ready(LOW, HIGH), stock=parse_cards("5D")), "draw", "discard 5D")
    assert (state.ending, state.result.winners) == (Ending.EMPTY_STOCK, (0,))


def test_a_hole_that_reaches_the_turn_cap_is_settled():
    state = ready(LOW, HIGH)
    for _ in range(TURN_CAP * 2):
        state = turns(rules, state, f"take {state.discards[-1]}", "swap 0")
    assert state.ending is Ending.TURN_CAP
    assert rules.outcome(state).winners == (0,)


def test_three_holes_keep_a_running_total_which_decides_the_game():
    state = knocked(ready(LOW, HIGH, holes=3))
    assert (rules.view(state, 0).totals, state.result.standings) == ((0, 0), (6, 34))
    for hole in (2, 3):
        assert rules.outcome(state) is None
        state = peeked(act(rules, state, 0, "deal"))
        assert state.turn == (hole - 1) % 2
        state = knocked(replace(state, hands=piles("KH AH 2H 5H", "KS AS 2S 3S")))
    assert (state.result.winners, state.result.standings) == ((1,), (22, 46))
    assert rules.outcome(state).winners == (0,)


def test_the_running_score_is_a_sum_from_the_second_hole():
    state = knocked(ready(LOW, HIGH, holes=3))
    assert rules.tallies(rules.view(ready(LOW, HIGH), 1)) == ()
    assert [(tally.seat, tally.optional) for tally in rules.tallies(rules.view(state, 1))] == [
        (1, False),
        (0, True),
    ]
    state = knocked(peeked(act(rules, state, 0, "deal")))
    own, running, _ = rules.tallies(rules.view(state, 1))
    assert (running.purpose, running.score.addends) == (Purpose.RUNNING_SCORE, (34, own.score.total))


def test_small_cards_are_kings_and_ace_to_five_with_no_running_total():
    state = knocked(ready(LOW, "KS AS 2S 5S", small_cards=True, holes=9))
    assert {rules.points(card) for card in rules.pack(state.options, 2)} == set(range(6))
    assert rules.seat_counts_for(state.options) == range(2, 5)
    assert rules.outcome(state).winners == (0,)


def test_only_one_three_or_nine_holes_are_played():
    with pytest.raises(ValueError, match="holes is one of"):
        rules.start(2, 1, {"holes": 2})


def test_slips_count_a_king_as_ten_or_an_ace_as_eleven():
    assert dict(rules.slips(parse_cards("KH KS AH 3H"))) == {Slip.KING_AS_TEN: 24, Slip.ACE_AS_ELEVEN: 14}
