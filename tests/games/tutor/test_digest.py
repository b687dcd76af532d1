from games.maths import Family
from games.maths.mastery import Grade
from games.tutor import Digest, Level


def after(marks, digest):
    for mark in marks:
        digest.note_level(mark == ".")
    return digest.level


def test_nineteen_right_in_twenty_raise_the_level_and_eighteen_do_not():
    assert after("x" + "." * 19, Digest()) is Level.WHOLE_HAND
    assert after("x" + "." * 18 + "x", Digest()) is Level.STEPS


def test_each_level_is_earned_afresh_and_the_top_one_holds():
    assert after("." * 25, Digest()) is Level.WHOLE_HAND
    assert after("." * 100, Digest()) is Level.FIND_IT


def test_a_child_with_a_weak_family_stays_on_steps():
    assert after("." * 40, Digest(windows={Family.DOUBLES: [("6+6", Grade.WRONG)] * 4})) is Level.STEPS


def test_four_misses_in_ten_lower_the_level_by_one_and_the_lowest_holds():
    assert after("x.x.x.", Digest(level=Level.FIND_IT)) is Level.FIND_IT
    assert after("x.x.x.xx", Digest(level=Level.FIND_IT)) is Level.WHOLE_HAND
    assert after("x" * 30, Digest(level=Level.FIND_IT)) is Level.STEPS


def guard_after(digest, *quick_misses):
    for count in quick_misses:
        digest.note_sum(count, count)
    return digest.guessing


def test_the_guard_needs_three_guessed_sums_running():
    assert not guard_after(Digest(), 2, 2, 1, 2, 2)
    assert guard_after(Digest(), 0, 2, 2, 2)


def test_three_sums_running_with_no_miss_take_the_guard_down():
    assert guard_after(Digest(guessing=True), 0, 0, 1, 0, 0)
    assert not guard_after(Digest(guessing=True), 0, 0, 0)
