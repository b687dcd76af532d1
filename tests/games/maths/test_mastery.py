import pytest

from games.maths import Family, Pattern
from games.maths.mastery import WINDOW, Mark, fact_state, repeated_patterns, weak_families

QUICK = Mark(True, False, 3_000)
SLOW = Mark(True, False, 9_000)
AWAY = Mark(True, False, 300_000)
UNTIMED = Mark(True, False, None)
HINTED = Mark(True, True, 3_000)
MISSED = Mark(False, False, 3_000)


@pytest.mark.parametrize(
    ("tries", "state"),
    [
        ([], "not-seen"),
        ([MISSED], "needs-work"),
        ([HINTED] * 3, "needs-work"),
        ([QUICK] * 20 + [MISSED] * 2, "needs-work"),
        ([QUICK], "right"),
        ([SLOW] * 5, "right"),
        ([QUICK, QUICK, SLOW, SLOW], "right"),
        ([UNTIMED, AWAY, AWAY], "right"),
        ([QUICK, QUICK], "fluent"),
        ([QUICK, QUICK, AWAY, AWAY], "fluent"),
        ([QUICK] * 4 + [MISSED], "fluent"),
        ([MISSED] * 20 + [QUICK] * 3, "fluent"),
    ],
)
def test_a_fact_is_judged_by_its_recent_tries(tries, state):
    assert fact_state(tries, 6) == state


@pytest.mark.parametrize("threshold", [10, None])
def test_a_slower_child_is_fluent_with_a_longer_threshold_or_none(threshold):
    assert fact_state([SLOW, SLOW], threshold) == "fluent"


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
