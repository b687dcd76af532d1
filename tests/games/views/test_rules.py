import pytest

pytestmark = pytest.mark.django_db


def test_the_thirty_one_sheet_works_its_hands_by_the_rules(client):
    page = client.get("/rules/thirty-one/").text
    for worked in ("10 + 8 + 5 = 23", "9 + 8 = 17", "11", "10"):
        assert f"<b>{worked}</b> " in page


def test_the_golf_sheet_counts_a_king_as_nothing_and_a_pair_twice(client):
    assert "4 + 4 + 6 + 0 = 14" in client.get("/rules/golf/").text


def test_a_sheet_states_the_house_rules_in_its_address(client):
    page = client.get("/rules/golf/?holes=3&two_peeks=on").text
    assert "Length: 3 holes · Peek at two cards" in page
    assert "Our house rules" not in client.get("/rules/golf/").text


def test_a_house_rule_that_does_not_exist_is_named_as_the_trouble(client):
    assert "a house rule that the game does not have" in client.get("/rules/golf/?holes=7&table=x").text
