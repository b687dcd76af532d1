from collections import Counter
from random import Random

import pytest

from games.engine import GAMES, parse_cards
from games.engine.cards import PACK
from games.engine.rules import DEAL, Purpose, Tally
from games.match import Match
from games.match.dealing import practice_deal
from games.maths import Family, family
from games.tutor import Digest, Level, steering
from tests.games.match.tables import add_up, chairs_for, dealt, seated, showdown, shown, sums_asked, tutored

THIRTY_ONE = GAMES["thirty-one"]


@pytest.fixture
def no_rest(monkeypatch):
    monkeypatch.setattr(steering, "REST_SHARE", 0)


def weak_at(*weak, **settings):
    recent = {name: [name not in weak] * 20 for name in Family}
    return tutored(digest=Digest(recent=recent), **settings)


def dealt_families(match):
    return {family(*map(THIRTY_ONE.points, hand[:2])) for hand in match.state.hands}


def neediest(person):
    chance = Random(1)
    draws = (steering.draw_needs(person.tutor, chance) for _ in range(400))
    return Counter(max(needs, key=needs.get) for needs in draws)


def test_two_weak_families_share_most_of_the_practice_and_the_rest_still_get_a_turn():
    firsts = neediest(weak_at(Family.DOUBLES, Family.MAKING_TEN))
    assert min(firsts[Family.DOUBLES], firsts[Family.MAKING_TEN]) > 120
    assert len(firsts) > 2


def test_a_family_that_the_child_has_not_met_comes_before_those_they_know():
    person = weak_at()
    del person.tutor.digest.recent[Family.NEAR_DOUBLES]
    assert neediest(person)[Family.NEAR_DOUBLES] > 300


def test_a_focus_takes_most_of_the_turns_but_not_all():
    firsts = neediest(weak_at(Family.DOUBLES, focus=Family.COUNT_ON))
    assert 250 < firsts[Family.COUNT_ON] < 350
    assert firsts[Family.DOUBLES] > 40


@pytest.mark.parametrize("seats", [2, 3, 6])
@pytest.mark.parametrize("weak", [Family.MAKING_TEN, Family.NEAR_DOUBLES, Family.PAIRS_TO_TEN])
def test_every_seat_gets_a_suited_pair_of_one_family_from_one_honest_pack(weak, seats):
    for seed in range(10):
        pack = practice_deal(
            THIRTY_ONE,
            THIRTY_ONE.read_options(None),
            seats,
            dict.fromkeys(Family, 0) | {weak: 1},
            Random(seed),
        )
        assert sorted(pack) == sorted(PACK)
        for first, second, _ in THIRTY_ONE.start(seats, seed, None, pack).hands:
            assert first.suit is second.suit
            assert family(THIRTY_ONE.points(first), THIRTY_ONE.points(second)) is weak


def test_no_seat_is_dealt_a_better_pair_than_another():
    totals = Counter()
    for seed in range(600):
        hands = Match.start(THIRTY_ONE, chairs_for(weak_at(Family.MAKING_TEN)), seed).state.hands
        totals.update({seat: THIRTY_ONE.score(hand[:2]).total for seat, hand in enumerate(hands)})
    assert max(totals.values()) - min(totals.values()) < 0.4 * 600


def test_where_the_pack_cannot_supply_every_seat_it_is_shuffled_plainly():
    needs = dict.fromkeys(Family, 0) | {Family.DOUBLES: 1}
    options = THIRTY_ONE.read_options(None)
    assert practice_deal(THIRTY_ONE, options, 8, needs, Random(1))
    assert practice_deal(THIRTY_ONE, options, 9, needs, Random(1)) == ()


def test_at_a_shared_table_the_children_take_turns_to_set_the_family(no_rest):
    people = weak_at(Family.NEAR_DOUBLES), weak_at(Family.PAIRS_TO_TEN)
    first = Match.start(THIRTY_ONE, chairs_for(*people), 1)
    assert dealt_families(first) == {Family.NEAR_DOUBLES}
    match = seated("thirty-one", shown("thirty-one", first.state), *people)
    for seat in (0, 1):
        add_up(match, seat)
        match.move(seat, DEAL)
    match.advance()
    assert dealt_families(match) == {Family.PAIRS_TO_TEN}


def test_one_child_with_a_plain_shuffle_gets_it_for_the_whole_table():
    chairs = chairs_for(weak_at(Family.DOUBLES), tutored(steered=False, focus=Family.DOUBLES))
    assert Match.start(THIRTY_ONE, chairs, 1).state == THIRTY_ONE.start(3, 1)


def test_golf_always_shuffles_plainly():
    assert Match.start(GAMES["golf"], chairs_for(weak_at(Family.DOUBLES)), 1).state == GAMES["golf"].start(
        3, 1
    )


@pytest.mark.parametrize(("weak", "first"), [(Family.NEAR_DOUBLES, {6, 7}), (Family.PAIRS_TO_TEN, {6, 4})])
def test_the_order_of_the_steps_leans_toward_the_childs_need(weak, first, no_rest):
    assert set(sums_asked(dealt("6C 7C 4C", weak_at(weak)))[0]) == first


GOLF_HANDS = "2C 3C 9C QC", "KD 5D 8D JD", "AH 7H 7S JH"


@pytest.mark.parametrize(("weak", "seat"), [(Family.ZERO, 1), (Family.DOUBLES, 2)])
def test_the_other_hand_that_the_child_scores_leans_toward_their_need(weak, seat, no_rest):
    asked = add_up(showdown("golf", *GOLF_HANDS, person=weak_at(weak)))
    assert {question.tally.seat for question in asked} == {0, seat}
    assert weak in [question.problem.family for question in asked]


def test_a_focus_steers_the_scorekeeping_even_with_a_plain_shuffle():
    match = showdown("golf", *GOLF_HANDS, person=tutored(steered=False, focus=Family.DOUBLES))
    assert (7, 7) in sums_asked(match)


def test_a_sum_too_long_to_ask_in_full_has_its_tens_in_the_steps_that_are_only_shown():
    cards = parse_cards("2C KC 3D QD 4H 8H 5S 6S 7C")
    tally = Tally(Purpose.WINNERS_POINTS, 0, cards, GAMES["crazy-eights"].score(cards))
    assert sorted(steering.plan(tally, Level.STEPS, lambda problem: False, {}).whole.addends[:3]) == [
        10,
        10,
        50,
    ]
