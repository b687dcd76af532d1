import pytest

from games.maths import Family, Pattern
from games.maths.mastery import (
    WINDOW,
    fact_state,
    family_results,
    family_window,
    grade,
    repeated_patterns,
    weak_families,
)


@pytest.mark.parametrize(
    ("right", "hinted", "milliseconds", "threshold", "letter"),
    [
        (True, False, 6000, 6, "g"),
        (True, False, 6001, 6, "s"),
        (True, False, 9000, 10, "g"),
        (True, False, 9000, None, "g"),
        (True, False, None, 6, "u"),
        (True, False, 300_000, 6, "u"),
        (True, True, 1000, 6, "h"),
        (False, True, 1000, 6, "w"),
    ],
)
def test_a_try_is_good_only_when_right_unaided_and_quick(right, hinted, milliseconds, threshold, letter):
    assert grade(right, hinted, milliseconds, threshold) == letter


@pytest.mark.parametrize(
    ("recent", "openers", "state"),
    [
        ("", "", "not-seen"),
        ("w", "w", "needs-work"),
        ("hhh", "h", "needs-work"),
        ("gggww", "ggg", "needs-work"),
        ("gw", "gw", "right"),
        ("g", "g", "right"),
        ("uuu", "uuu", "right"),
        ("ggggg", "g", "right"),
        ("sssss", "sss", "slow"),
        ("ggsss", "ggs", "slow"),
        ("gg", "gg", "fluent"),
        ("ggggw", "ggw", "fluent"),
        ("wwggg", "wgg", "fluent"),
    ],
)
def test_a_fact_is_judged_by_its_recent_tries_and_is_fluent_only_over_two_days(recent, openers, state):
    assert fact_state(recent, openers) == state


def test_one_sum_cannot_clear_a_family_however_often_it_is_right():
    tries = [("7+18", False), ("6+15", False), ("8+14", True), ("5+17", False), *[("5+18", True)] * 6]
    tries += [("9+11", True)] * 86

    def weak():
        return weak_families({Family.CROSSING_A_TEN: family_results(family_window(tries))})

    assert weak() == [Family.CROSSING_A_TEN]
    tries += [(f"{ones}+19", True) for ones in range(2, 10)]
    assert weak() == []


def results(text):
    return [mark == "." for mark in text]


def test_two_misses_are_too_few_to_name_a_family():
    assert weak_families({Family.DOUBLES: results("xx"), Family.ZERO: []}) == []


def test_a_few_misses_among_many_sums_do_not_name_a_family():
    assert weak_families({Family.DOUBLES: results("x.....x......x.....x")}) == []


def test_weak_families_come_weakest_first():
    recent = {
        Family.DOUBLES: results("x.x..x.x"),
        Family.ZERO: results("........"),
        Family.MAKING_TEN: results("xxx.xx.x"),
    }
    assert weak_families(recent) == [Family.MAKING_TEN, Family.DOUBLES]


def test_a_child_who_has_improved_stops_being_flagged():
    assert weak_families({Family.DOUBLES: results("x" * 12 + "...")}) == [Family.DOUBLES]
    assert weak_families({Family.DOUBLES: results("x" * 12 + "." * 10)}) == []
    assert weak_families({Family.DOUBLES: results("x" * 30 + "." * WINDOW + "x")}) == []


def test_a_pattern_is_named_only_once_it_repeats():
    under, over, dropped = Pattern.ONE_UNDER, Pattern.ONE_OVER, Pattern.DROPPED_TEN
    seen = [under, None, dropped, over, None, dropped, under, dropped]
    assert repeated_patterns(seen) == [(dropped, 3), (under, 2)]
