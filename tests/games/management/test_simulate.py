import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.engine import GAMES


def simulate(arguments):
    output = StringIO()
    call_command("simulate", *arguments.split(), stdout=output)
    return json.loads(output.getvalue())


@pytest.mark.parametrize("slug", GAMES)
def test_every_game_is_played_to_its_end(slug):
    figures = simulate(f"{slug} --games 2")
    assert (figures["games"], figures["finished"]) == (2, 2)
    assert len(figures["wins"]) == GAMES[slug].seat_counts[0]
    assert sum(figures["wins"]) + figures["draws"] >= 2


def test_the_seed_alone_decides_the_games():
    assert simulate("golf --games 9 --seed 4") == simulate("golf --games 9 --seed 4")
    assert simulate("golf --games 9 --seed 4") != simulate("golf --games 9 --seed 5")


def test_strengths_repeat_round_the_table_and_house_rules_apply():
    figures = simulate(
        "golf --games 2 --seats 3 --strengths easy,strong --option holes=3 --option two_peeks=true"
    )
    assert (figures["strengths"], figures["rounds"]) == (["easy", "strong", "easy"], 6)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("snap", "no game called 'snap'"),
        ("golf --games 0", "1 or more"),
        ("golf --games many", "--games must be a whole number"),
        ("golf --seats 7", "seats 2 to 6"),
        ("golf --seats 5 --option small_cards=true", "seats 2 to 4"),
        ("golf --strengths brilliant", "easy, medium, strong"),
        ("golf --seats 2 --strengths easy,easy,easy", "names 3 bots"),
        ("golf --option holes", "NAME=number"),
        ("golf --option holes=2", "holes is one of"),
        ("golf --option jokers=true", "no option called jokers"),
    ],
)
def test_a_bad_argument_gets_one_line_that_names_it(arguments, cause):
    with pytest.raises(CommandError, match=cause) as error:
        simulate(arguments)
    assert "\n" not in str(error.value)
