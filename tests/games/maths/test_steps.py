from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.maths import explain, helpful_order


@pytest.mark.parametrize(
    ("addends", "steps"),
    [
        ((6, 7, 4), [(6, 4), (10, 7)]),
        ((10, 8, 7), [(8, 7), (15, 10)]),
        ((7, 3, 3), [(7, 3), (10, 3)]),
        ((8, 5, 8), [(8, 8), (16, 5)]),
        ((4, 10, 10), [(10, 10), (20, 4)]),
        ((8, 5, 9, 7), [(8, 5), (13, 7), (20, 9)]),
        ((10, 3), [(10, 3)]),
        ((11,), []),
    ],
)
def test_addends_are_reordered_only_where_that_helps(addends, steps):
    assert [step.addends for step in explain(addends)] == steps


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 50), min_size=2, max_size=12))
def test_the_steps_are_a_chain_that_uses_every_addend_once(addends):
    steps = explain(addends)
    used = [steps[0].addends[0], *(step.addends[1] for step in steps)]
    assert sorted(helpful_order(addends)) == list(range(len(addends)))
    assert used == [addends[index] for index in helpful_order(addends)]
    assert all(before.total == after.addends[0] for before, after in pairwise(steps))
    assert steps[-1].total == sum(addends)
