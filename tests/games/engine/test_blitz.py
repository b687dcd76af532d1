from collections import Counter
from itertools import combinations

from games.engine import GAMES, parse_cards
from games.engine.cards import PACK
from games.engine.knocking import Ending
from tests.games.engine.tables import deal, turns

rules = GAMES["blitz"]
OTHERS = ("2C 3D 4S", "2D 3S 4H")


def worth(hand):
    return rules.score(parse_cards(hand)).total


def test_three_of_a_kind_is_worth_30_and_must_be_one_rank():
    assert (worth("4C 4D 4H"), worth("KC QD JH")) == (30, 10)


def test_three_of_a_kind_is_no_sum_to_ask():
    assert rules.tallies(rules.view(deal(rules, "5C 5D 5H", "KH 8H 6H", *OTHERS), 0)) == ()


def test_the_figures_over_all_22100_hands():
    worths = Counter(rules.score(hand).total for hand in combinations(PACK, 3))
    assert sum(worths.elements()) == 290_424
    assert [worths[total] for total in (31, 30, 21, 10)] == [24, 84, 712, 5_716]


def test_the_mid_turn_example_is_worth_29():
    assert worth("10C JC 9C 6D") == worth("10C JC 9C") == 29


def test_31_wins_on_the_deal_and_is_there_to_be_added():
    state = deal(rules, "KH 8H 5H", "AS KS QS", *OTHERS)
    assert (state.ending, rules.outcome(state).winners) == (Ending.CALLED, (1,))
    assert rules.tallies(rules.view(state, 1))[0].score.addends == (11, 10, 10)


def test_two_31s_at_once_share_the_win_and_finish_the_game():
    assert rules.outcome(deal(rules, "AH KH QH", "AS KS QS", *OTHERS)).winners == (0, 1)


def test_31_wins_as_soon_as_the_fourth_card_is_discarded():
    state = turns(rules, deal(rules, "AS KS 6D", "KH 8H 5H", *OTHERS, then="QS"), "take QS")
    assert rules.outcome(state) is None
    assert rules.outcome(turns(rules, state, "discard 6D")).winners == (0,)


def test_only_three_held_cards_count_toward_31():
    state = turns(rules, deal(rules, "AS 9S 6S", "KH 8H 5H", *OTHERS, then="5S"), "take 5S")
    assert worth("AS 9S 6S 5S") == 26
    assert rules.outcome(turns(rules, state, "discard 6S")) is None


def test_the_highest_hand_wins_and_ties_share():
    state = turns(rules, deal(rules, "5C 5D 5H", "KS QS JS", *OTHERS), "knock", "stand", "stand", "stand")
    assert rules.outcome(state).winners == (0, 1)
