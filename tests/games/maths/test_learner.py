from games.maths import Family
from games.maths.learner import Learner, Level
from games.maths.mastery import WINDOW


def after(marks, learner):
    for mark in marks:
        learner.note_level(mark == ".")
    return learner.level


def test_only_the_latest_tries_of_a_family_are_kept():
    learner = Learner()
    for right in [False] * 5 + [True] * WINDOW:
        learner.note_fact(Family.DOUBLES, right)
    assert learner.recent == {Family.DOUBLES: [True] * WINDOW}


def test_nineteen_right_in_twenty_raise_the_level_and_eighteen_do_not():
    assert after("x" + "." * 19, Learner()) is Level.WHOLE_HAND
    assert after("x" + "." * 18 + "x", Learner()) is Level.STEPS


def test_each_level_is_earned_afresh_and_the_top_one_holds():
    assert after("." * 25, Learner()) is Level.WHOLE_HAND
    assert after("." * 100, Learner()) is Level.FIND_IT


def test_a_child_with_a_weak_family_stays_on_steps():
    assert after("." * 40, Learner(recent={Family.DOUBLES: [False] * 4})) is Level.STEPS


def test_four_misses_in_ten_lower_the_level_by_one_and_the_lowest_holds():
    assert after("x.x.x.", Learner(level=Level.FIND_IT)) is Level.FIND_IT
    assert after("x.x.x.xx", Learner(level=Level.FIND_IT)) is Level.WHOLE_HAND
    assert after("x" * 30, Learner(level=Level.FIND_IT)) is Level.STEPS


def guard_after(learner, *quick_misses):
    for count in quick_misses:
        learner.note_sum(count, count)
    return learner.guessing


def test_the_guard_needs_three_guessed_sums_running():
    assert not guard_after(Learner(), 2, 2, 1, 2, 2)
    assert guard_after(Learner(), 0, 2, 2, 2)


def test_three_sums_running_with_no_miss_take_the_guard_down():
    assert guard_after(Learner(guessing=True), 0, 0, 1, 0, 0)
    assert not guard_after(Learner(guessing=True), 0, 0, 0)
