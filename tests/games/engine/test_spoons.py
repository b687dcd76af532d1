from dataclasses import replace

import pytest

from games.engine import GAMES, IllegalMove, Move, parse_cards
from games.engine.spoons import PASS_CAP, Ending
from tests.games.engine.tables import act, deal, legal, piles

rules = GAMES["spoons"]
SEVENS, MIXED, COURT = "7C 7D 7H 7S", "2C 3D 4H 5S", "AC JD QH KS"


def table(**options):
    return deal(rules, SEVENS, MIXED, COURT, then="9C 9D 9H", **options)


def grabs(state, *seats):
    """The first of these seats is given four of a kind, and then each takes a spoon."""
    hands = [parse_cards(SEVENS) if seat == seats[0] else hand for seat, hand in enumerate(state.hands)]
    state = replace(state, hands=tuple(hands))
    for seat in seats:
        state = act(rules, state, seat, "grab")
    return state


def test_two_packs_are_used_above_eight_players():
    assert [len(rules.pack(rules.options_type(), seats)) for seats in (8, 9)] == [52, 104]


def test_there_is_one_spoon_fewer_than_players():
    assert rules.view(rules.start(13, 1), 0).spoons_left == 12


def test_each_passes_at_their_own_pace_and_cards_queue_in_order():
    state = table()
    assert legal(rules, state, 1) == []
    state = act(rules, state, 0, "pass 9C", "pass 7D", "pass 9H")
    assert (state.hands[0], state.queues[1]) == piles("7C 9D 7H 7S", "9C 7D 9H")
    assert legal(rules, state, 1) == ["pass 2C", "pass 3D", "pass 4H", "pass 5S", "pass 9C"]
    assert rules.view(state, 2).queue_sizes == (37, 3, 0)


def test_the_last_passes_to_the_trash():
    state = table()
    for seat in range(3):
        state = act(rules, state, seat, "pass 9C")
    assert state.trash == parse_cards("9C")


def test_the_dealer_shuffles_and_reuses_the_trash():
    trash = table().queues[0][1:]
    state = act(rules, replace(table(), queues=piles("9C", "", ""), trash=trash), 0, "pass 9C")
    assert (sorted(state.queues[0]), state.trash) == (sorted(trash), ())
    assert state.queues[0] != trash


def test_four_of_a_kind_counts_only_with_four_cards_in_hand():
    state = deal(rules, "7C 7D 7H 6S", MIXED, COURT, then="7S")
    assert "grab" not in legal(rules, state, 0)
    assert {"grab", "bang"} <= set(legal(rules, act(rules, state, 0, "pass 6S"), 0))


@pytest.mark.parametrize("move", ["grab", "bang"])
def test_an_early_grab_is_refused(move):
    with pytest.raises(IllegalMove):
        act(rules, table(), 1, move)


def test_after_the_first_spoon_anyone_may_take_one_each():
    state = act(rules, table(), 0, "grab")
    assert [legal(rules, state, seat) for seat in range(3)] == [[], ["grab", "bang"], ["grab", "bang"]]


@pytest.mark.parametrize(("move", "banged", "heard"), [("grab", (), []), ("bang", (0,), ["banged"])])
def test_a_quiet_grab_shows_only_as_a_missing_spoon(move, banged, heard):
    state, events = rules.apply(table(), 0, Move(move))
    view = rules.view(state, 1)
    assert (view.spoons_left, view.banged) == (1, banged)
    assert [event.kind for event in events if event.seen_by(1)] == heard


def test_two_claims_at_once_on_the_last_spoon_have_one_winner_and_finish_the_round():
    state = grabs(table(), 0, 2)
    with pytest.raises(IllegalMove):
        act(rules, state, 1, "grab")
    assert (state.result.winners, state.result.losers) == ((0, 2), (1,))


def test_whoever_has_none_is_out_and_play_goes_on_until_one_is_left():
    state = grabs(table(), 0, 2)
    assert (rules.outcome(state), rules.still_in(state, 1)) == (None, False)
    state = act(rules, state, 1, "deal")
    assert (state.dealer, state.hands[1], rules.view(state, 1).spoons) == (2, (), 1)
    assert rules.outcome(grabs(state, 2)).winners == (2,)


def test_cards_skip_a_seat_that_is_out():
    state = act(rules, grabs(table(), 0, 1), 0, "deal")
    card = state.queues[1][0]
    assert act(rules, state, 1, f"pass {card}").queues[0] == (card,)


def test_with_letters_nobody_is_out_and_the_fewest_after_five_grabs_win():
    state = grabs(table(letters=True), 0, 1)
    for holders in ((0, 1), (0, 1), (0, 2), (1, 2)):
        assert rules.outcome(state) is None
        state = grabs(act(rules, state, 0, "deal"), *holders)
    assert (state.result.standings, rules.outcome(state).winners) == ((1, 1, 3), (0, 1))


def test_letters_are_the_default_in_class():
    assert rules.options_in_class == ("letters",)


def test_a_round_that_reaches_the_cap_is_dealt_again_at_no_cost():
    state = act(rules, replace(table(), passes=PASS_CAP * 3 - 1), 0, "pass 9C")
    assert (state.ending, state.result.standings) == (Ending.TURN_CAP, (0, 0, 0))
    assert rules.tallies(rules.view(state, 0)) == ()
    assert all(act(rules, state, 0, "deal").hands)


def test_each_adds_their_four_cards_only_after_the_grab():
    assert rules.tallies(rules.view(act(rules, table(), 0, "grab"), 0)) == ()
    own = rules.tallies(rules.view(grabs(table(), 0, 1), 2))[0]
    assert (own.seat, own.optional, own.score.addends) == (2, False, (1, 10, 10, 10))
