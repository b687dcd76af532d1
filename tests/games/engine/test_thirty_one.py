from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from games.engine import DEAL, GAMES, IllegalMove, Move, parse_cards
from games.engine.cards import PACK
from games.engine.knocking import TURN_CAP, Ending
from games.engine.rules import Slip
from tests.games.engine.tables import act, deal, legal, piles, stacked, turns

rules = GAMES["thirty-one"]
HIGH, LOW, ALSO_LOW = "KH 8H 5H", "2C 3D 4S", "2D 3S 4C"


def showdown(*hands, **options):
    """Seat 0 knocks and the others stand."""
    return turns(rules, deal(rules, *hands, **options), "knock", *["stand"] * (len(hands) - 1))


def run_out(state):
    last = state.stock[0]
    return turns(rules, replace(state, stock=(last,)), "draw", f"discard {last}")


@pytest.mark.parametrize(
    ("hand", "addends"),
    [("KH 8H 5H", (10, 8, 5)), ("QS 9D 8D", (9, 8)), ("AC 6S 4S", (11,)), ("JC 7H 4S", (10,))],
)
def test_a_hand_is_worth_its_best_total_in_one_suit(hand, addends):
    assert rules.score(parse_cards(hand)).addends == addends


def test_three_of_a_kind_is_nothing_special():
    assert rules.score(parse_cards("7C 7D 7H")).total == 7


def test_the_figures_over_all_22100_hands():
    worth = Counter(rules.score(hand).total for hand in combinations(PACK, 3))
    assert sum(worth.elements()) == 289_244
    assert [worth[total] for total in (31, 30, 21, 10)] == [24, 32, 712, 5_732]


def test_the_starter_card_is_not_also_left_in_a_hand_or_the_stock():
    state = deal(rules, HIGH, LOW, then="9S")
    assert state.discards == parse_cards("9S")
    assert state.discards[0] not in sum(state.hands, state.stock)


def test_the_discard_just_taken_may_not_be_put_back():
    state = turns(rules, deal(rules, HIGH, LOW, then="9S"), "take 9S")
    assert legal(rules, state, 0) == ["discard KH", "discard 8H", "discard 5H"]


def test_a_discard_taken_in_an_earlier_turn_may_go():
    state = deal(rules, HIGH, LOW, then="9S 6D 7D")
    state = turns(rules, state, "take 9S", "discard 5H", "draw", "discard 6D", "draw")
    assert "discard 9S" in legal(rules, state, 0)


def test_only_the_drawer_sees_a_drawn_card():
    _, events = rules.apply(deal(rules, HIGH, LOW, then="9S 6D"), 0, Move("draw"))
    assert [(event.kind, event.cards) for event in events if event.seen_by(1)] == [("drew", ())]
    assert [event.cards for event in events if event.seen_by(0)] == [(), parse_cards("6D")]


def test_in_the_last_lap_players_may_stand_and_there_is_no_second_knock():
    state = deal(rules, HIGH, LOW, then="9S")
    assert legal(rules, state, 0) == ["draw", "take 9S", "knock"]
    assert legal(rules, turns(rules, state, "knock"), 1) == ["draw", "take 9S", "stand"]


def test_each_other_player_gets_one_last_turn():
    state = turns(rules, deal(rules, HIGH, LOW, ALSO_LOW), "knock", "stand")
    assert state.result is None
    assert turns(rules, state, "stand").ending is Ending.KNOCK


def test_the_view_alone_shows_the_showdown_so_a_dropped_update_freezes_nothing():
    state = showdown(HIGH, LOW)
    for seat in (0, 1):
        view = rules.view(state, seat)
        assert (view.turn, view.ending, view.shown) == (None, Ending.KNOCK, piles(HIGH, LOW))
        assert rules.legal_moves(state, seat) == (DEAL,)


def test_the_lost_token_is_only_in_the_result():
    view = rules.view(showdown(HIGH, LOW), 1)
    assert view.tokens == (4, 4)
    assert (view.result.winners, view.result.losers, view.result.standings) == ((0,), (1,), (4, 3))


def test_all_tied_lowest_lose_a_token():
    assert showdown(HIGH, LOW, ALSO_LOW).result.standings == (4, 3, 3)


def test_a_tied_knocker_loses_nothing():
    assert showdown(LOW, HIGH, ALSO_LOW, knocker_loses_two=True).result.standings == (4, 4, 3)


def test_nobody_loses_a_token_if_that_would_put_everyone_out():
    state = run_out(deal(rules, LOW, ALSO_LOW, tokens=1))
    assert (state.result.losers, state.result.standings, rules.outcome(state)) == ((), (1, 1), None)


def test_an_empty_stock_brings_the_showdown_rather_than_a_turn_that_never_passes():
    state = run_out(deal(rules, HIGH, LOW))
    assert (state.ending, state.result.losers) == (Ending.EMPTY_STOCK, (1,))


def test_a_round_that_reaches_the_turn_cap_is_settled_as_if_the_stock_had_run_out():
    state = deal(rules, HIGH, LOW)
    for _ in range(TURN_CAP * 2):
        state = turns(rules, state, f"take {state.discards[-1]}", f"discard {state.hands[state.turn][0]}")
    assert state.ending is Ending.TURN_CAP
    assert state.result.losers


def test_the_last_rider_wins():
    assert rules.outcome(showdown(HIGH, LOW, tokens=1)).winners == (0,)


def test_the_deal_moves_left_and_only_the_tokens_carry_over():
    state = act(rules, showdown(HIGH, LOW), 0, "deal")
    assert (state.round, state.turn, state.tokens) == (2, 1, (4, 3))
    assert (state.knocker, state.ending, state.result, state.turns_played) == (None, None, None, 0)


def test_somebody_has_a_legal_move_after_an_elimination():
    state = showdown(HIGH, LOW, "AS KS 2S", tokens=1)
    assert [rules.still_in(state, seat) for seat in range(3)] == [True, False, True]
    state = act(rules, state, 1, "deal")
    assert [bool(legal(rules, state, seat)) for seat in range(3)] == [False, False, True]
    assert turns(rules, state, "knock", "stand").result.scores[1] is None


@pytest.mark.parametrize(("tokens", "left"), [(4, 2), (1, 0)])
def test_by_house_rule_a_lowest_knocker_loses_two(tokens, left):
    assert showdown(LOW, HIGH, knocker_loses_two=True, tokens=tokens).result.standings == (left, tokens)


def test_without_that_rule_a_lowest_knocker_loses_one():
    assert showdown(LOW, HIGH).result.standings == (3, 4)


@pytest.mark.parametrize(("instant", "standings"), [(True, (4, 3, 3)), (False, None)])
def test_by_house_rule_a_31_ends_the_round_and_all_others_lose_a_token(instant, standings):
    state = deal(rules, "AS KS 2H", HIGH, LOW, then="QS", instant_31=instant)
    state = turns(rules, state, "take QS", "discard 2H")
    assert (state.result and state.result.standings) == standings


def test_at_the_round_limit_the_most_tokens_win():
    assert rules.outcome(showdown(HIGH, LOW, "AS KS 2S", round_limit=1)).winners == (0, 2)


def test_small_cards_are_two_to_seven_for_four_seats_at_most():
    options = rules.read_options({"small_cards": True})
    assert {card.rank for card in rules.pack(options, 4)} == set(range(2, 8))
    assert rules.seat_counts_for(options) == range(2, 5)


@pytest.mark.parametrize(("hand", "sums"), [(HIGH, [(10, 8, 5)]), ("AC 6S 4S", [(6, 4)]), ("JC 7H 4S", [])])
def test_suited_cards_are_a_sum_even_when_the_lone_card_beats_them(hand, sums):
    state = deal(rules, hand, "2D 3D 4D")
    assert [tally.score.addends for tally in rules.tallies(rules.view(state, 0))] == sums
    assert rules.tallies(rules.view(turns(rules, state, "draw"), 0)) == ()


def test_at_the_showdown_the_other_hands_are_optional_sums():
    tallies = rules.tallies(rules.view(showdown(HIGH, LOW, "AS KS 2S"), 2))
    assert [(tally.seat, tally.optional) for tally in tallies] == [(2, False), (0, True)]


def test_slips_add_in_another_suit_or_count_the_ace_as_one():
    assert dict(rules.slips(parse_cards("AS 6S 4H"))) == {Slip.OTHER_SUIT: 21, Slip.ACE_AS_ONE: 7}
    assert dict(rules.slips(parse_cards(HIGH))) == {}


def test_a_practice_pair_reaches_its_seat_even_with_a_seat_out():
    state = showdown(HIGH, LOW, "AS KS 2S", tokens=1)
    pairs = piles("7C 8C", "7D 8D", "7H 8H")
    rest = stacked(rules, "7C 8C 7D 8D 7H 8H", 3)[6:]
    state, _ = rules.apply(state, 0, Move("deal", rules.practice_pack(state.options, 3, pairs, rest)))
    assert [hand[:2] for hand in state.hands] == [pairs[0], (), pairs[2]]
    assert set(pairs[1]) <= set(state.stock)


def test_a_deal_from_a_dishonest_pack_is_refused():
    with pytest.raises(IllegalMove, match="whole pack"):
        rules.apply(showdown(HIGH, LOW), 0, Move("deal", PACK[1:] + PACK[-1:]))
