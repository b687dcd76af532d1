from dataclasses import replace

import pytest

from games.engine import GAMES, IllegalMove, Move, parse_cards
from games.engine.pyramid import Position
from games.engine.rules import PairTry
from games.engine.thirteen import HINT, TURN_CAP, UNDO, Ending
from tests.games.engine.tables import act, deal, legal

rules = GAMES["thirteen"]
UPPER_ROWS = "AC  AD AH  AS 2C 2D  2H 2S 3C 3D  3H 3S 4C 4D 4H  7C 4S 5C 5D 5H 5S"


def table(bottom_row="6H 7S KS 9C 9D 9H 9S", stock="6D QD"):
    return deal(rules, f"{UPPER_ROWS} {bottom_row}", then=stock)


def view(state):
    return rules.view(state, 0)


def removals(state):
    return [move for move in legal(rules, state, 0) if " " in move]


def test_28_cards_lie_in_seven_rows_and_24_in_the_stock():
    assert ([len(row) for row in view(table()).rows], view(table()).stock_size) == ([1, 2, 3, 4, 5, 6, 7], 24)


def test_ten_has_aces_to_nines_five_rows_and_pairs_that_add_to_ten():
    state = deal(rules, "AC AD AH AS 2C 2D 2H 2S 3C 3D  5H 5S 6H 7S 9S", small_cards=True)
    assert {card.rank for card in state.pack} == set(range(1, 10))
    assert (len(view(state).rows), view(state).target) == (5, 10)
    assert removals(state) == ["pair 5H 5S", "pair 5S 5H"]


def test_an_ace_is_1_a_jack_11_a_queen_12_and_a_king_13():
    assert rules.score(parse_cards("AS JS QS KS")).addends == (1, 11, 12, 13)


def test_uncovered_pairs_go_either_way_round_and_a_king_goes_alone():
    assert removals(table()) == ["remove KS", "pair 6H 7S", "pair 7S 6H"]


def test_a_card_is_uncovered_only_when_both_below_it_have_gone():
    state = act(rules, table(), 0, "pair 6H 7S")
    assert view(state).free == parse_cards("KS 9C 9D 9H 9S 7C")
    assert view(state).rows[6][:2] == (None, None)


def test_only_the_top_waste_card_counts():
    state = act(rules, table(), 0, "turn")
    assert "pair 7S 6D" in removals(state)
    assert "pair 7S 6D" not in removals(act(rules, state, 0, "turn"))


def test_removing_the_top_waste_card_shows_the_one_beneath():
    assert str(view(act(rules, table(stock="QD 6D"), 0, "turn", "turn", "pair 6D 7S")).top_waste) == "QD"


def test_the_stock_is_turned_three_times_through_and_no_more():
    state = act(rules, table(), 0, *["turn"] * 25)
    assert (str(view(state).top_waste), view(state).times_left) == ("6D", 1)
    state = act(rules, state, 0, *["turn"] * 47)
    with pytest.raises(IllegalMove):
        act(rules, state, 0, "turn")


@pytest.mark.parametrize("small_cards", [False, True])
def test_every_deal_can_be_won_by_playing_its_solution(small_cards):
    for seed in range(25):
        state = rules.start(1, seed, {"small_cards": small_cards})
        state = act(rules, state, 0, *map(str, rules.solution(state)))
        assert (state.ending, rules.outcome(state).winners) == (Ending.CLEARED, (0,))
        assert not any(card for row in view(state).rows for card in row)


def test_a_move_can_be_undone_and_so_can_the_whole_game():
    first = table()
    second = act(rules, first, 0, "pair 6H 7S")
    third = act(rules, second, 0, "turn")
    assert view(act(rules, third, 0, "undo")) == view(second)
    assert view(act(rules, third, 0, "undo", "undo")) == view(act(rules, third, 0, "restart")) == view(first)
    assert "undo" not in legal(rules, first, 0)


def test_hints_lead_back_from_a_spoilt_game_and_on_to_a_win():
    state = act(rules, rules.start(1, 3), 0, *["turn"] * 72)
    hints = []
    while state.result is None:
        state, _ = rules.apply(state, 0, HINT)
        hints.append(view(state).hint)
        state, _ = rules.apply(state, 0, hints[-1])
        assert view(state).hint is None
    assert (hints[0], state.ending) == (UNDO, Ending.CLEARED)


def test_no_move_is_left_once_no_card_still_to_come_would_fit():
    state = table("6H 6S 6C 9C 9D 9H 9S", stock="KC KD KH KS 7D 7H 7S")
    last_time = replace(state, position=Position(turned=7, time_through=3))
    assert not view(last_time).stuck
    assert view(act(rules, last_time, 0, "turn")).stuck
    assert not view(replace(state, position=Position(turned=8, time_through=2))).stuck


def test_the_player_may_give_up_only_when_no_move_is_left():
    state = table("6H 6S 6C 9C 9D 9H 9S", stock="KC KD KH KS 7D 7H 7S")
    assert "give-up" not in legal(rules, state, 0)
    assert rules.outcome(act(rules, state, 0, *["turn"] * 72, "give-up")).winners == ()


def test_the_turn_cap_ends_the_game():
    assert act(rules, replace(table(), turns_played=TURN_CAP - 1), 0, "turn").ending is Ending.TURN_CAP


@pytest.mark.parametrize(("cards", "known", "given"), [("6H 7S", 6, 7), ("7S 9C", 7, 9), ("6H KS", 6, 13)])
def test_each_pair_tried_is_a_missing_addend_sum_right_or_wrong(cards, known, given):
    tried = rules.pair_tried(view(table()), Move.parse(f"pair {cards}"))
    assert tried == PairTry(parse_cards(cards), known, 13, given)


@pytest.mark.parametrize(
    "move", ["turn", "remove KS", "pair KS 6H", "pair 6H 7C", "pair 6H 6H", "pair 6H", "pair 6H 7S 9C"]
)
def test_a_king_a_covered_card_or_anything_but_two_cards_is_no_try(move):
    assert rules.pair_tried(view(table()), Move.parse(move)) is None


def test_a_pair_that_the_hint_pointed_at_is_a_hinted_try():
    state = replace(table(), hint=Move.parse("pair 6H 7S"))
    assert rules.pair_tried(view(state), Move.parse("pair 7S 6H")).hinted
    assert not rules.pair_tried(view(state), Move.parse("pair 9C 9D")).hinted
