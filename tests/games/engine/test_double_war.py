"""Each ruling of Double War."""

from dataclasses import replace

import pytest

from games.engine import GAMES, Rank
from games.engine.rules import Kind, Purpose
from tests.games.engine.tables import act, deal, legal

rules = GAMES["double-war"]


def fought(state):
    """The fighters take the piles in order."""
    for pile, seat in enumerate(state.fighters[:-1]):
        state = act(rules, state, seat, f"turn {pile}")
    return state


def battle(*hands, **choices):
    return fought(deal(rules, *hands, **choices))


def test_the_pack_is_the_aces_to_tens_and_the_queens_worth_0_to_10():
    pack = rules.pack(rules.read_options(None), 3)
    assert sorted(map(rules.points, pack)) == sorted([*range(11)] * 4)
    assert {card.rank for card in pack if rules.points(card) == 0} == {Rank.QUEEN}


def test_anyone_may_pick_first_and_a_picked_pile_is_gone():
    state = act(rules, deal(rules, "8H 7S", "2C 3C", "4D 5D"), 2, "turn 0")
    assert [legal(rules, state, seat) for seat in range(3)] == [["turn 1", "turn 2"]] * 2 + [[]]


def test_no_card_is_turned_until_all_have_picked():
    state = act(rules, deal(rules, "8H 7S", "2C 3C", "4D 5D"), 0, "turn 0")
    assert rules.view(state, 0).shown == ((), (), ())
    assert rules.tallies(rules.view(state, 0)) == ()


def test_the_last_pile_goes_to_the_last_player_without_a_move():
    state = act(rules, deal(rules, "8H 7S", "2C 3C"), 0, "turn 1")
    assert [score.total for score in state.result.scores] == [5, 15]


def test_the_highest_total_takes_every_card():
    result = battle("2C 3C", "8H 7S", "10D QD").result
    assert (result.winners, result.standings) == ((1,), (0, 6, 0))


def test_a_tie_below_the_best_is_no_war():
    assert battle("2C 3C", "AH 4S", "4D 5D").result.standings == (0, 0, 6)


def test_only_the_tied_go_to_war_and_the_winner_takes_both_rounds():
    tied = battle("8H 7S", "2C 3C", "9D 6D", then="AC 2D 5C 5S")
    assert tied.result.standings == (0, 0, 0)
    war = act(rules, tied, 1, "deal")
    assert (war.fighters, war.pot, legal(rules, war, 1)) == ((0, 2), 6, [])
    assert fought(war).result.standings == (0, 0, 10)
    after = act(rules, fought(war), 0, "deal")
    assert (after.fighters, after.pot) == ((0, 1, 2), 0)


def test_a_second_tie_adds_to_the_pot():
    war = act(rules, battle("8H 7S", "9D 6D", then="AC 3D 2C 2S"), 0, "deal")
    assert act(rules, fought(war), 0, "deal").pot == 8


def test_the_game_ends_when_the_pack_cannot_give_every_fighter_a_pile():
    won, tied = battle("8H 7S", "2C 3C", "4D 5D"), battle("8H 7S", "2C 3C", "9D 6D")
    assert rules.outcome(replace(won, stock=won.stock[:6])) is None
    assert rules.outcome(replace(won, stock=won.stock[:5])).winners == (0,)
    assert rules.outcome(replace(tied, stock=tied.stock[:4])) is None


def test_cards_left_by_a_last_tie_go_to_nobody_and_equal_piles_share_the_win():
    state = fought(replace(deal(rules, "8H 7S", "2C 3C", "9D 6D"), won=(12, 12, 6), stock=()))
    assert (state.result.standings, rules.outcome(state).winners) == ((12, 12, 6), (0, 1))


@pytest.mark.parametrize(
    ("options", "hands", "totals", "winner"),
    [
        ({"lowest_wins": True}, ("8H 7S", "QC AC"), [15, 1], 1),
        ({"three_cards": True}, ("8H 7S QS", "9C 5C 2C"), [15, 16], 1),
        ({"difference": True}, ("AH 6S", "10C 9C"), [5, 1], 0),
        ({"difference": True, "three_cards": True, "lowest_wins": True}, ("AH 6S", "9D 9C"), [5, 0], 1),
    ],
    ids=["lowest wins", "three cards", "difference", "a difference has two cards whatever else is chosen"],
)
def test_a_house_rule(options, hands, totals, winner):
    result = battle(*hands, **options).result
    assert ([score.total for score in result.scores], result.winners) == (totals, (winner,))


def test_a_child_must_call_her_own_hand_and_may_call_the_others():
    tallies = rules.tallies(rules.view(battle("8H 7S", "2C 9C", "4D 5D", difference=True), 1))
    assert [(tally.seat, tally.optional) for tally in tallies] == [(1, False), (0, True), (2, True)]
    assert (tallies[0].kind, tallies[0].score.addends) == (Kind.DIFFERENCE, (2, 7))


def test_second_looks_are_offered_only_in_the_last_round():
    state = battle("8H 7S", "2C 3C")
    for stock, looks in ((state.stock, 0), ((), 2)):
        tallies = rules.tallies(rules.view(replace(state, stock=stock), 0))
        assert sum(tally.purpose is Purpose.SECOND_LOOK for tally in tallies) == looks
