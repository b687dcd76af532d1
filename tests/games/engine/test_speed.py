from dataclasses import replace

import pytest

from games.engine import GAMES, IllegalMove, parse_cards
from games.engine.speed import FLIP, FLIP_CAP, Ending
from tests.games.engine.tables import act, deal, legal, piles

rules = GAMES["speed"]


def table(*hands, centres=("5H", "9H"), sides=("JC", "QC"), draws=("", "")):
    return replace(
        rules.start(2, 1),
        hands=piles(*hands),
        centre_piles=piles(*centres),
        side_piles=piles(*sides),
        draw_piles=piles(*draws),
        flips=1,
    )


def test_the_deal_is_five_and_fifteen_each_with_side_piles_of_five_and_singles_face_down():
    view = rules.view(rules.start(2, 1), 0)
    assert (view.hand_sizes, view.draw_sizes, view.side_sizes) == ((5, 5), (15, 15), (5, 5))
    assert (view.tops, view.started, view.stuck) == ((None, None), False, False)


def test_the_table_turns_both_singles_up_together():
    state = rules.start(2, 1)
    assert rules.automatic(state) == (0, FLIP)
    view = rules.view(act(rules, state, 0, "flip"), 1)
    assert (view.tops, view.side_sizes) == (state.centre_piles[0] + state.centre_piles[1], (5, 5))


def test_both_play_at_once_one_rank_above_or_below():
    state = table("4C 6C 5C", "10S 7S")
    assert (legal(rules, state, 0), legal(rules, state, 1)) == (["play 4C 0", "play 6C 0"], ["play 10S 1"])


def test_the_ace_is_high_and_low():
    assert legal(rules, table("AC 7C", "7S", centres=("KH", "2H")), 0) == ["play AC 0", "play AC 1"]
    assert legal(rules, table("KC 2C", "7S", centres=("AH", "5H")), 0) == ["play KC 0", "play 2C 0"]


def test_the_hand_refills_in_the_gap():
    state = act(rules, table("2C 4C KC", "7S", draws=("AD 2D", "")), 0, "play 4C 0")
    assert (state.hands[0], state.draw_piles[0]) == piles("2C AD KC", "2D")


def test_when_two_cards_race_the_first_stands_and_the_second_is_judged_on_the_new_top():
    state = act(rules, table("6C KC", "4S 7S"), 0, "play 6C 0")
    with pytest.raises(IllegalMove):
        act(rules, state, 1, "play 4S 0")
    assert act(rules, state, 1, "play 7S 0").centre_piles[0] == parse_cards("5H 6C 7S")


def test_there_is_no_flip_while_either_can_play():
    state = table("KC", "4S")
    assert (legal(rules, state, 0), rules.automatic(state)) == ([], None)


def test_when_neither_can_play_a_card_is_turned_from_each_side_pile():
    state = table("KC", "2S")
    assert rules.view(state, 0).stuck
    assert rules.automatic(state) == (0, FLIP)
    assert rules.view(act(rules, state, 0, "flip"), 0).tops == parse_cards("JC QC")


def test_when_the_side_piles_run_out_the_centre_cards_are_shuffled_into_new_ones():
    state = act(rules, table("KC", "2S", centres=("QH 3H 5H", "7H 9H"), sides=("", "")), 0, "flip")
    assert list(map(len, state.centre_piles + state.side_piles)) == [1, 1, 2, 1]


def test_a_player_wins_only_with_hand_and_draw_pile_both_empty():
    state = act(rules, table("4C", "KS AS 7S", draws=("3C", "9D")), 0, "play 4C 0")
    assert rules.outcome(state) is None
    assert rules.outcome(act(rules, state, 0, "play 3C 0")).winners == (0,)


def test_two_last_cards_at_once_leave_one_winner_and_a_finished_game():
    state = act(rules, table("4C", "10S"), 1, "play 10S 1")
    with pytest.raises(IllegalMove):
        act(rules, state, 0, "play 4C 0")
    assert rules.outcome(state).winners == (1,)


def test_afterwards_both_add_the_losers_hand_as_the_winners_points():
    state = table("4C", "KS AS 7S", draws=("", "9D"))
    assert rules.tallies(rules.view(state, 0)) == ()
    state = act(rules, state, 0, "play 4C 0")
    assert state.result.standings == (18, 0)
    assert [rules.tallies(rules.view(state, seat))[0].score.addends for seat in (0, 1)] == [(10, 1, 7)] * 2


def test_if_no_card_can_ever_be_played_again_it_is_a_draw():
    state = deal(
        rules,
        "2C 2D 2H 2S 3C  AC AD AH AS 5C 5D 5H 5S 4H 4S 6C 6D 6H 6S 7C",
        "3D 3H 3S 4C 4D  7D 7H 7S 8C 8D 8H 8S 9C 9D 9H 9S 10C 10D 10H 10S",
    )
    state = act(rules, state, 0, "flip")
    assert (state.ending, rules.outcome(state).winners, rules.automatic(state)) == (Ending.BLOCKED, (), None)


def test_the_cap_on_flips_is_a_draw():
    state = replace(table("KC", "2S", sides=("7C QC", "7D AD")), flips=FLIP_CAP - 1)
    assert rules.outcome(act(rules, state, 0, "flip")).winners == ()
