import pytest

from games.match import Refused
from games.maths import Family, Pattern
from games.tutor import Digest, Hints, Level, Rung
from tests.games.match.tables import add_up, dealt, pick, say, showdown, sums_asked, tutored


def child(level=Level.STEPS, **settings):
    return tutored(level=level, steered=False, **settings)


def test_a_first_miss_keeps_the_question_and_names_what_it_looks_like():
    match = dealt("QS 8D 5D")
    say(match, 12)
    question = match.question(0)
    assert (question.problem.addends, question.pattern, question.rung) == (
        (8, 5),
        Pattern.ONE_UNDER,
        Rung.NONE,
    )


@pytest.mark.parametrize("hints", Hints)
def test_a_second_miss_shows_the_worked_sum_and_the_child_still_types_the_result(hints):
    match = dealt("QS 8D 5D", child(hints=hints))
    say(match, 12, 14)
    assert match.question(0).rung is Rung.WORKED
    say(match, 99, 13)
    assert match.question(0) is None
    assert [made.question.misses for _, made in match.journal.tries] == [0, 1, 2, 3]


def test_a_wrong_answer_costs_nothing_in_the_game_and_nobody_else_hears_of_it():
    match = dealt("QS 8D 5D")
    before = match.state
    say(match, 12, 14, 13)
    assert match.state == before
    assert match.progress.events == []


def test_only_an_unaided_first_try_is_evidence():
    missed, hinted = child(), child()
    say(dealt("QS 8D 5D", missed), 12, 13)
    match = dealt("QS 8D 5D", hinted)
    match.hint(0)
    say(match, 13)
    assert missed.tutor.digest.grades(Family.MAKING_TEN) == "w"
    assert hinted.tutor.digest.windows == {}


def test_a_missed_whole_hand_falls_back_to_steps_that_point_at_it():
    match = dealt("8H 7H KH", child(Level.WHOLE_HAND))
    whole = match.question(0).number
    say(match, 24)
    asked = add_up(match)
    assert [(each.problem.addends, each.parent) for each in asked] == [((8, 7), whole), ((15, 10), whole)]


def test_steps_of_a_pictured_whole_hand_count_as_helped():
    person = child(Level.WHOLE_HAND)
    match = dealt("8H 7H KH", person)
    match.hint(0)
    say(match, 24)
    assert [each.rung for each in add_up(match)] == [Rung.STRATEGY] * 2
    assert person.tutor.digest.windows == {}


def test_falling_back_at_a_showdown_gives_up_the_second_hand_to_score_and_not_the_steps():
    match = showdown("golf", "2C 3C 9C QC", "4D 5D 8D JD", "AH 5H 7H JH", person=child(Level.WHOLE_HAND))
    say(match, 99, 5, 14, 24, 99)
    assert [(len(addends), sum(addends)) for addends in sums_asked(match)] in ([(2, 27)], [(2, 23)])


def test_with_no_room_left_for_steps_a_missed_hand_is_worked_instead():
    hands = "2C 3C 9C QC", "4D 5D 8D JD"
    match = showdown("golf", *hands, person=child(Level.WHOLE_HAND))
    say(match, 99)
    for _ in range(3):
        say(match, match.question(0).problem.answer)
    match.people[0].work.adding.showdown_sums = 6
    say(match, 99, 99)
    assert (match.question(0).problem.addends, match.question(0).rung) == ((4, 5, 8, 10), Rung.WORKED)


def rungs_climbed(match, times):
    rungs = []
    for _ in range(times):
        match.hint(0)
        rungs.append(match.question(0).rung)
    return rungs


@pytest.mark.parametrize("level", [Level.STEPS, Level.WHOLE_HAND])
def test_the_first_rung_is_skipped_where_the_level_already_shows_the_numbers(level):
    assert rungs_climbed(dealt("8H 7H KH", child(level)), 2) == [Rung.STRATEGY, Rung.WORKED]


def test_find_it_has_all_three_rungs():
    match = dealt("8H 7H KH", child(Level.FIND_IT))
    assert rungs_climbed(match, 3) == [Rung.NUMBERS, Rung.STRATEGY, Rung.WORKED]


def test_another_way_is_offered_only_beside_a_picture():
    match = dealt("QS 8D 5D")
    with pytest.raises(Refused):
        match.another_way(0)
    match.hint(0)
    match.another_way(0)
    assert (match.question(0).rung, match.question(0).way) == (Rung.STRATEGY, 1)


def test_hints_always_opens_with_the_picture():
    assert dealt("QS 8D 5D", child(hints=Hints.ALWAYS)).question(0).rung is Rung.STRATEGY


def test_hints_off_refuses_a_hint():
    match = dealt("QS 8D 5D", child(hints=Hints.OFF))
    with pytest.raises(Refused):
        match.hint(0)
    assert match.question(0).rung is Rung.NONE


def test_two_wrong_picks_show_the_cards_that_count_and_the_total_then_counts_as_helped():
    match = dealt("QS 9D 8D", child(Level.FIND_IT))
    pick(match, "QS 9D 8D")
    assert match.question(0).pattern is Pattern.OTHER_SUIT
    pick(match, "9D")
    assert (match.question(0).picks_cards, match.question(0).rung) == (True, Rung.NUMBERS)
    pick(match, "9D 8D")
    assert (match.question(0).picks_cards, match.question(0).rung) == (False, Rung.NUMBERS)


@pytest.mark.parametrize("cards", ["", "9D 9D", "9D 7C"])
def test_a_pick_of_no_cards_or_of_cards_not_on_show_is_refused(cards):
    match = dealt("QS 9D 8D", child(Level.FIND_IT))
    with pytest.raises(Refused):
        pick(match, cards)
    assert match.journal.tries == []


def test_a_rule_slip_is_no_evidence_against_a_fact():
    person = child(Level.FIND_IT)
    match = dealt("QS 9D 8D", person)
    pick(match, "9D 8D")
    say(match, 27)
    assert match.question(0).pattern is Pattern.OTHER_SUIT
    assert match.question(0).shows_numbers
    assert person.tutor.digest.windows == {}


def test_the_same_answer_is_no_rule_slip_where_the_numbers_were_shown():
    person = child()
    match = dealt("QS 9D 8D", person)
    say(match, 27)
    assert match.question(0).pattern is None
    assert person.tutor.digest.grades(Family.MAKING_TEN) == "w"


def test_a_rule_slip_on_a_whole_hand_shows_its_numbers_rather_than_falling_back():
    match = showdown("golf", "KC 2C 3C 4C", "4D 5D 8D JD", person=child(Level.FIND_IT))
    say(match, 19)
    assert (match.question(0).problem.addends, match.question(0).pattern) == (
        (0, 2, 3, 4),
        Pattern.KING_AS_TEN,
    )


def guess_at_three_sums(person, milliseconds):
    for _ in range(3):
        say(dealt("QS 8D 5D", person), 1, 2, 13, milliseconds=milliseconds)


@pytest.mark.parametrize("hints", [Hints.ON_REQUEST, Hints.OFF])
def test_after_three_guessed_sums_running_the_picture_opens_first(hints):
    person = child(hints=hints)
    guess_at_three_sums(person, 900)
    assert person.tutor.digest.guessing
    assert dealt("QS 8D 5D", person).question(0).rung is Rung.STRATEGY


@pytest.mark.parametrize("milliseconds", [8000, None])
def test_slow_or_untimed_misses_are_not_guessing(milliseconds):
    person = child()
    guess_at_three_sums(person, milliseconds)
    assert not person.tutor.digest.guessing


def test_a_level_left_to_itself_rises_with_the_child():
    person = child(None)
    for _ in range(20):
        add_up(dealt("QS 8D 5D", person))
    assert sums_asked(dealt("8H 7H KH", person)) == [(8, 7, 10)]


def test_a_level_left_to_itself_falls_though_the_steps_after_each_miss_are_right():
    person = child(None, digest=Digest(level=Level.WHOLE_HAND))
    for _ in range(4):
        match = dealt("8H 7H KH", person)
        say(match, 24)
        add_up(match)
    assert sums_asked(dealt("8H 7H KH", person)) == [(8, 7), (15, 10)]


def test_a_level_that_an_adult_set_never_moves():
    person = child()
    for _ in range(25):
        add_up(dealt("QS 8D 5D", person))
    assert person.tutor.digest.level is Level.STEPS
