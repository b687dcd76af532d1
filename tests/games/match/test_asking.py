from dataclasses import replace

import pytest

from games.engine import GAMES
from games.engine.rules import DEAL, Purpose
from games.match import Person, Refusal, Refused
from games.tutor import Level
from tests.games.match.tables import (
    NO_SUMS,
    add_up,
    dealt,
    pick,
    play,
    seated,
    showdown,
    shown,
    stacked,
    sums_asked,
    tutored,
)


def plain(level=Level.STEPS):
    return tutored(level=level, steered=False)


def test_the_child_adds_their_suited_cards_after_the_deal():
    assert sums_asked(dealt("QS 9D 8D")) == [(9, 8)]


def test_three_different_suits_are_no_sum():
    match = dealt("JC 7H 5S")
    assert match.question(0) is None
    assert match.moves(0)


def test_a_suited_pair_is_asked_even_when_the_lone_card_beats_it():
    assert sums_asked(dealt("AH 6C 4C")) == [(6, 4)]


def test_no_card_can_be_played_until_the_sum_is_given():
    match = dealt("QS 9D 8D")
    with pytest.raises(Refused) as refused:
        play(match, "draw")
    assert refused.value.reason is Refusal.ADD_FIRST


def test_after_a_discard_changed_cards_are_added_and_the_answered_step_is_reused():
    match = dealt("QS 7D 8D", then="KC 6D")
    add_up(match)
    play(match, "draw")
    assert match.question(0) is None
    play(match, "discard QS")
    assert sums_asked(match) == [(15, 6)]


def test_after_a_discard_unchanged_cards_are_not_asked_again():
    match = dealt("QS 7D 8D", then="KC 6H")
    add_up(match)
    play(match, "draw", "discard QS")
    assert match.question(0) is None


def test_steps_asks_two_numbers_at_a_time():
    assert sums_asked(dealt("8H 7H KH", plain())) == [(8, 7), (15, 10)]


def test_steps_starts_with_a_pair_to_ten():
    assert sums_asked(dealt("6C 7C 4C", plain())) == [(6, 4), (10, 7)]


def test_whole_hand_asks_all_the_numbers_at_once():
    assert sums_asked(dealt("8H 7H KH", plain(Level.WHOLE_HAND))) == [(8, 7, 10)]


def test_find_it_asks_for_the_cards_and_then_their_total_without_the_numbers():
    match = dealt("QS 9D 8D", plain(Level.FIND_IT))
    assert match.question(0).picks_cards
    pick(match, "8D 9D")
    question = match.question(0)
    assert (question.picks_cards, question.problem.addends, question.shows_numbers) == (False, (9, 8), False)


def test_golf_asks_nothing_until_the_showdown():
    state = GAMES["golf"].start(3, 1)
    assert seated("golf", state, Person()).question(0) is None


def test_at_a_golf_showdown_the_child_adds_their_own_cards_and_then_another_hand():
    asked = add_up(showdown("golf", "2C 3C 9C QC", "4D 5D 8D JD", person=plain()))
    assert [question.tally.seat for question in asked] == [0, 0, 0, 1, 1, 1]
    assert [asked[last].problem.answer for last in (2, 5)] == [24, 27]


def test_from_the_second_hole_the_running_score_is_added_too_within_six_sums():
    rules = GAMES["golf"]
    first = shown("golf", rules.start(2, 1, {"holes": 3}, stacked("AC 2C 3C 5C", "4D 5D 8D JD")))
    second, _ = rules.apply(first, 0, replace(DEAL, cards=stacked("2C 3C 9C QC", "4D 5D 8D JD")))
    asked = add_up(seated("golf", shown("golf", second), plain()))
    assert [each.problem.addends for each in asked if each.tally.purpose is Purpose.RUNNING_SCORE] == [
        (11, 24)
    ]
    assert len(asked) == 6
    assert asked[-1].problem.answer == 27


def test_the_child_keeps_score_for_the_other_hand_that_has_a_sum():
    match = showdown("thirty-one", "QS 9D 8D", NO_SUMS[0], "5H 6H KC")
    assert sums_asked(match) == [(9, 8), (5, 6)]


def test_another_hand_with_the_same_sum_is_not_asked_whichever_way_round_it_lies():
    assert sums_asked(showdown("thirty-one", "QS 9D 8D", "8H 9H 2C")) == [(9, 8)]


def test_the_result_is_held_back_until_the_last_sum():
    match = showdown("thirty-one", "QS 9D 8D", "5H 6H KC")
    assert match.view(0).result is None
    assert match.moves(0) == ()
    add_up(match)
    assert match.view(0).result.losers == (1,)
    assert match.moves(0) == (DEAL,)


def test_an_open_question_holds_up_only_its_own_seat():
    state = GAMES["thirty-one"].start(3, 1, None, stacked(NO_SUMS[0], "QS 9D 8D", NO_SUMS[1]))
    match = seated("thirty-one", state, Person(), Person())
    assert match.question(1)
    assert match.moves(0)


def losing_showdown(*people):
    hands = stacked(NO_SUMS[0], "KH QH 2S", "KD JD 3S")
    state = shown("thirty-one", GAMES["thirty-one"].start(3, 1, {"tokens": 1}, hands))
    return seated("thirty-one", state, *people)


def test_against_bots_alone_the_game_ends_when_the_child_is_out():
    match = losing_showdown(Person())
    add_up(match)
    assert match.is_over
    assert match.moves(0) == ()


def test_a_child_who_is_out_keeps_score_while_other_people_play():
    rules = GAMES["thirty-one"]
    first = losing_showdown(Person(), Person())
    assert not first.is_over
    second, _ = rules.apply(first.state, 0, replace(DEAL, cards=stacked(NO_SUMS[0], "9H 8H 2S", "5D 6D 3S")))
    match = seated("thirty-one", shown("thirty-one", second), Person(), Person())
    assert sorted(sums_asked(match)) == [(5, 6), (9, 8)]
