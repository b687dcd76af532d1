import pytest

from games.engine import GAMES, parse_cards
from games.engine.rules import Slip
from games.maths import Kind, Pattern, Problem, diagnose


@pytest.mark.parametrize(
    ("addends", "answer", "pattern"),
    [
        ((8, 5), 12, "one-under"),
        ((8, 5), 14, "one-over"),
        ((18, 7), 15, "dropped-ten"),
        ((18, 5), 13, "dropped-ten"),
        ((8, 7), 5, "dropped-ten"),
        ((97, 26), 113, "dropped-ten"),
        ((18, 7), 115, "both-columns-written"),
        ((8, 5), 31, "digits-reversed"),
        ((18, 7), 16, "digits-added"),
        ((4, 6, 3), 10, "card-left-out"),
        ((15, 10), 15, "card-left-out"),
        ((8, 5), 3, "subtracted"),
        ((8, 5), 40, "multiplied"),
        ((8, 5), 13, None),
        ((2, 2), 4, None),
        ((7, 0), 7, None),
        ((8, 5), 77, None),
        ((23, 4), 17, None),
    ],
)
def test_an_answer_gets_its_likeliest_pattern_in_any_order(addends, answer, pattern):
    assert diagnose(addends, answer) == pattern
    assert diagnose(addends[::-1], answer) == pattern


@pytest.mark.parametrize(
    ("game", "hand", "answer", "pattern"),
    [
        ("thirty-one", "QS 9D 8D", 27, "other-suit"),
        ("thirty-one", "AH 7H 4S", 8, "ace-as-one"),
        ("golf", "KH 7H 4S 2D", 23, "king-as-ten"),
        ("golf", "AH 7H 4S 2D", 24, "ace-as-eleven"),
    ],
)
def test_a_rule_slip_is_found_only_when_the_cards_are_given(game, hand, answer, pattern):
    cards = parse_cards(hand)
    addends = GAMES[game].score(cards).addends
    assert diagnose(addends, answer, cards, GAMES[game]) == pattern
    assert diagnose(addends, answer, cards) == pattern
    assert diagnose(addends, answer) is None


def test_arithmetic_is_preferred_to_a_rule_slip_that_also_fits():
    assert diagnose((11, 9), 10, parse_cards("AH 9H 4S"), GAMES["thirty-one"]) == "dropped-ten"


def test_the_rule_slips_are_those_of_the_engines():
    assert {pattern for pattern in Pattern if pattern.is_rule_slip} == set(Slip)


@pytest.mark.parametrize("kind", [Kind.DIFFERENCE, Kind.MISSING_ADDEND])
@pytest.mark.parametrize(
    ("answer", "pattern"),
    [
        (7, None),
        (23, "added-instead"),
        (8, "counted-the-start"),
        (13, "smaller-from-larger"),
        (6, "one-under"),
        (2, None),
    ],
)
def test_what_a_wrong_answer_to_15_less_8_looks_like(kind, answer, pattern):
    assert diagnose(Problem((8, 7), kind), answer) == pattern
