import pytest

from games.engine import Move, Suit, parse_cards
from games.engine.cards import PACK, format_cards
from games.engine.shuffle import chance, shuffled


def test_every_card_is_read_back_from_its_name():
    assert parse_cards(format_cards(PACK)) == PACK
    assert len(set(PACK)) == 52


def test_a_word_that_is_no_card_is_named():
    with pytest.raises(ValueError, match="'1S' is not a card"):
        parse_cards("QS 1S")


def test_the_shuffle_is_pinned_so_that_stored_games_replay():
    assert format_cards(shuffled(PACK, chance(1, "deal", 1))[:8]) == "8S 9D 8C KS JC QD KC JS"


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("got-it", Move("got-it")),
        ("swap 0", Move("swap", place=0)),
        ("play 10H 1", Move("play", parse_cards("10H"), 1)),
        ("play 8H S", Move("play", parse_cards("8H"), suit=Suit.SPADES)),
        ("pair 6H 7S", Move("pair", parse_cards("6H 7S"))),
    ],
)
def test_a_move_is_written_and_read_as_text(text, move):
    assert str(move) == text
    assert Move.parse(text) == move


@pytest.mark.parametrize("text", ["", "  ", "swap -1", "play ZZ", "swap ²"])
def test_text_that_names_no_move_is_refused(text):
    with pytest.raises(ValueError, match=r"action|not a card"):
        Move.parse(text)
