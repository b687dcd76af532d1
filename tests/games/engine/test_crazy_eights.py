from dataclasses import replace

from games.engine import GAMES, parse_cards
from games.engine.cards import PACK
from games.engine.crazy_eights import TURN_CAP, Ending
from games.engine.rules import Purpose
from tests.games.engine.tables import deal, legal, piles, turns

rules = GAMES["crazy-eights"]


def table(*hands, discards="5H", stock="KC KD"):
    state = rules.start(len(hands), 1)
    return replace(state, hands=piles(*hands), discards=parse_cards(discards), stock=parse_cards(stock))


def test_a_whole_pack_is_worth_508():
    assert rules.score(PACK).total == 508


def test_two_packs_are_used_above_five_players():
    assert [len(rules.pack(rules.options_type(), seats)) for seats in (5, 6)] == [52, 104]


def test_an_eight_turned_up_is_buried_and_another_turned():
    state = deal(rules, "AC 2C 3C 4C 5C", "AD 2D 3D 4D 5D", then="8H 8S 9S")
    assert state.discards == parse_cards("9S")
    assert set(parse_cards("8H 8S")) <= set(state.stock[10:])
    assert state.discards[0] not in sum(state.hands, state.stock)


def test_a_card_matches_by_suit_or_rank_and_whoever_can_play_may_not_draw():
    assert legal(rules, table("2H 5S 9C", "3C"), 0) == ["play 2H", "play 5S"]


def test_an_eight_is_wild_only_on_your_turn_and_names_any_suit():
    state = table("8C 9C", "8D 3C")
    assert legal(rules, state, 0) == ["play 8C C", "play 8C D", "play 8C H", "play 8C S"]
    assert legal(rules, state, 1) == []


def test_the_next_player_follows_the_named_suit_or_plays_an_eight():
    state = turns(rules, table("8C 9C", "8D 3C 4S"), "play 8C S")
    assert {move.split()[1] for move in legal(rules, state, 1)} == {"8D", "4S"}
    assert rules.view(state, 1).named_suit == "S"


def test_a_named_suit_does_not_leak_past_the_next_card():
    assert turns(rules, table("8C 9C", "3C 4S"), "play 8C S", "play 4S").named_suit is None


def test_a_winning_eight_names_no_suit_so_none_leaks_into_the_next_game():
    state = table("8C", "3C 4S")
    assert legal(rules, state, 0) == ["play 8C"]
    state = turns(rules, state, "play 8C")
    assert (state.named_suit, rules.outcome(state).winners) == (None, (0,))


def test_a_player_who_cannot_play_draws_until_they_can():
    state = turns(rules, table("9C", "3C", stock="KC KH KD"), "draw")
    assert legal(rules, state, 0) == ["draw"]
    assert legal(rules, turns(rules, state, "draw"), 0) == ["play KH"]


def test_an_empty_stock_is_refilled_from_the_discards_less_the_top_card():
    state = turns(rules, table("9C", "3C", discards="2S 3S 4S 5H", stock=""), "draw")
    assert state.discards == parse_cards("5H")
    assert sorted(state.stock + state.hands[0][1:]) == list(parse_cards("2S 3S 4S"))


def test_with_nothing_to_draw_the_turn_passes():
    state = table("9C", "3H 4H", stock="")
    assert legal(rules, state, 0) == ["pass"]
    assert turns(rules, state, "pass").turn == 1


def test_if_all_must_pass_the_lowest_hand_wins_and_ties_share():
    state = turns(rules, table("9C", "KS AS", "7S 2D", stock=""), "pass", "pass", "pass")
    assert (state.ending, rules.outcome(state).winners) == (Ending.ALL_PASSED, (0, 2))
    assert [(tally.purpose, tally.seat) for tally in rules.tallies(rules.view(state, 2))] == [
        (Purpose.HAND, 2),
        (Purpose.HAND, 1),
    ]


def test_at_the_turn_cap_the_lowest_hand_wins():
    state = turns(rules, replace(table("2H KC", "3C"), turns_played=TURN_CAP * 2 - 1), "play 2H")
    assert (state.ending, rules.outcome(state).winners) == (Ending.TURN_CAP, (1,))


def test_everyone_adds_the_others_cards_as_the_winners_points():
    state = turns(rules, table("2H", "8S KS", "AD 7D"), "play 2H")
    assert state.result.standings == (68, 0, 0)
    for seat in range(3):
        (tally,) = rules.tallies(rules.view(state, seat))
        assert (tally.purpose, tally.seat, tally.score.addends) == (Purpose.WINNERS_POINTS, 0, (50, 10, 1, 7))


def test_twins_from_two_packs_are_one_move_that_plays_one_card():
    state = table("2H 2H", "3C")
    assert legal(rules, state, 0) == ["play 2H"]
    assert turns(rules, state, "play 2H").hands[0] == parse_cards("2H")
