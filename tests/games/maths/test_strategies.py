from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.maths import Kind, Problem
from games.maths.pictures import Blocks, Frames, NumberLine, Rows, Side
from games.maths.strategies import strategies, worked_lines

PAIRS = [*product(range(32), repeat=2), *product(range(85, 131), range(0, 60, 3))]


def counted(frames, outline=False):
    counts = Counter()
    for frame in frames.frames:
        assert sum(group.count for group in frame) <= 10
        for group in frame:
            counts[group.side] += group.count * (group.outline == outline)
    return counts[Side.FIRST], counts[Side.SECOND]


def pictured(picture):
    match picture:
        case Frames():
            return counted(picture)
        case Rows() | Blocks():
            return picture.first, picture.second
        case NumberLine():
            assert min(picture.hops) > 0
            pair = picture.start, sum(picture.hops)
            return pair if picture.side is Side.FIRST else pair[::-1]


@pytest.mark.parametrize(
    ("addends", "kinds", "question"),
    [
        ((7, 0), "add-nothing", (7, 0)),
        ((15, 10), "one-more-ten jump", (20, 5)),
        ((13, 4), "tens-then-ones count-on", (10, 7)),
        ((18, 7), "next-ten tens-then-ones", (20, 5)),
        ((11, 9), "ones-make-ten count-on", (10, 10)),
        ((97, 26), "next-ten tens-then-ones", (100, 23)),
        ((6, 6), "double make-ten", (6, 6)),
        ((6, 4), "fill-the-frame count-on", (6, 4)),
        ((7, 10), "ten-and-ones count-on", (10, 7)),
        ((2, 7), "count-on put-together", (7, 2)),
        ((6, 7), "near-double make-ten", (6, 6, 1)),
        ((8, 7), "make-ten near-double", (10, 5)),
        ((8, 6), "make-ten even-out", (10, 4)),
        ((9, 5), "pretend-ten make-ten next-ten", (10, 5, -1)),
        ((5, 3), "count-on put-together", (5, 3)),
        ((6, 7, 4), "find-ten jump-each", (10, 7)),
        ((6, 0, 4), "skip-zeros fill-the-frame count-on", (6, 4)),
    ],
)
def test_each_family_has_its_own_main_way_and_another(addends, kinds, question):
    ways = strategies(Problem(tuple(addends)))
    assert [way.method for way in ways] == kinds.split()
    assert ways[0].question.terms == question


def test_every_way_to_add_a_pair_pictures_that_pair_and_reaches_its_total_last():
    for pair in PAIRS:
        for way in strategies(Problem(tuple(pair))):
            assert pictured(way.picture) == pair
            assert way.question.total == sum(pair)
            assert sum(pair) not in [line.total for line in way.lines[:-1]]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*range(12), 50]), min_size=3, max_size=20))
def test_a_long_sum_is_pictured_whole_and_worked_in_a_few_lines(addends):
    main, *others = strategies(Problem(tuple(addends)))
    tiles = main.picture
    assert sorted([*tiles.joined, *tiles.rest, *[0] * tiles.zeros]) == sorted(addends)
    assert all(sum(pictured(way.picture)) == sum(addends) for way in others)
    assert {way.question.total for way in (main, *others)} == {sum(addends)}
    lines = worked_lines(Problem(tuple(addends)))
    assert len(lines) <= 4
    assert lines[-1].total == sum(addends)


def test_every_way_to_find_a_missing_addend_pictures_the_gap():
    for known, missing in product(range(25), range(1, 25)):
        for way in strategies(Problem((known, missing), Kind.MISSING_ADDEND)):
            question = way.question
            assert (question.terms[-1] if question.asks_last_term else question.total) == missing
            if isinstance(way.picture, Frames):
                assert counted(way.picture) == (known, 0)
                assert counted(way.picture, outline=True) == (0, missing)
            else:
                assert pictured(way.picture) == (known, missing)


def test_sums_that_make_no_sense_are_refused():
    with pytest.raises(ValueError, match="two addends"):
        strategies(Problem((7,)))
    with pytest.raises(ValueError, match="nothing can be added to 14"):
        strategies(Problem((14, -1), Kind.MISSING_ADDEND))
