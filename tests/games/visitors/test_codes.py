import pytest

from games.visitors.codes import read_code


@pytest.mark.parametrize("typed", ["kd3-7 9x", "ＫＤ３－７　９ｘ", "KD٣٧٩X", "kd३७९x"])
def test_a_code_is_read_in_any_case_width_and_digits(typed):
    assert read_code(typed) == "KD379X"
