"""Each ruling of Salute."""

from dataclasses import replace

from games.engine import GAMES, parse_cards
from games.engine.rules import Kind
from tests.games.engine.tables import act, legal, stacked

rules = GAMES["salute"]


def dealt(top, **options):
    """Seats 0 and 2 hold the first two cards."""
    return rules.start(3, 1, options, stacked(rules, top, 3))


def called(state):
    return act(rules, state, rules.view(state, 0).captain, "call")


def asked(state, seat):
    return [(tally.kind, tally.score.addends) for tally in rules.tallies(rules.view(state, seat))]


def test_only_the_captain_moves_and_the_captaincy_passes_to_the_left():
    state, movers = dealt(""), []
    for _ in range(4):
        movers += [seat for seat in range(3) if legal(rules, state, seat)]
        state = act(rules, called(state), 0, "deal")
    assert movers == [1, 2, 0, 1]


def test_a_holder_sees_only_the_other_card_and_the_captain_sees_both():
    eight, seven = parse_cards("8H 7S")
    seen = [rules.view(dealt("8H 7S"), seat).cards for seat in range(3)]
    assert seen == [(None, None, seven), (eight, None, seven), (eight, None, None)]


def test_the_captain_adds_before_the_call_and_the_holders_work_out_their_cards_after_it():
    state = dealt("8H 7S")
    assert [asked(state, seat) for seat in range(3)] == [[], [(Kind.TOTAL, (8, 7))], []]
    assert rules.view(state, 0).called is None
    assert asked(called(state), 0) == [(Kind.MISSING_ADDEND, (7, 8))]
    assert asked(called(state), 2) == [(Kind.MISSING_ADDEND, (8, 7))]


def test_the_higher_card_takes_both_and_a_queen_is_lowest():
    assert called(dealt("QH AS")).result.standings == (0, 0, 2)


def test_a_house_rule_lets_the_lower_card_win():
    assert called(dealt("QH AS", lowest_wins=True)).result.standings == (2, 0, 0)


def test_equal_cards_stay_for_the_next_winner_even_the_last_captain():
    tied = called(dealt("5H 5S 2C 9C"))
    assert tied.result.standings == (0, 0, 0)
    assert called(act(rules, tied, 0, "deal")).result.standings == (0, 4, 0)


def test_the_pack_lasts_22_rounds():
    state = called(dealt(""))
    while not rules.outcome(state):
        state = called(act(rules, state, 0, "deal"))
    assert (state.round, state.stock) == (22, ())


def test_cards_left_by_a_last_tie_go_to_nobody_and_equal_piles_share_the_win():
    state = called(replace(dealt("5H 5S"), won=(16, 16, 10), stock=()))
    assert (state.result.standings, rules.outcome(state).winners) == ((16, 16, 10), (0, 1))
