"""Malformed filters and forms, from a seeded generator: no 500, and no change."""

import re
from random import Random

import pytest
from django.urls import reverse

from classroom.models import Student
from classroom.reports.filters import FilterForm
from tests.factories import UserFactory
from tests.routes import permitted_visits, visit
from tests.school import School

pytestmark = pytest.mark.both_databases

NONSENSE = [
    *(
        "",
        " ",
        "-1",
        "0",
        "1.5",
        "1e9",
        "9" * 30,
        "9" * 5000,
        "٣",
        "²",
        "NaN",
        "\x00",
        "a\x00b",
        "\r\n",
        "\u202e",
    ),
    *(
        "0000-00-00",
        "0001-01-01",
        "9999-12-31",
        "2027-02-30",
        "25:61",
        "'; --",
        "%s %(x)s {0}",
        "<b>",
        "../..",
    ),
    *("[]", "{}", "null", "__class__", "-", "-name__x", "李" * 300, "//example.org", "x" * 20_000),
]
TOO_LONG = 10**20 - 1
FILTERS = [*FilterForm.base_fields, "sort", "page", "student", "language", "code", "seen", "focus", "next"]
FILTERS += ["set", "sheets"]


@pytest.fixture
def school(db):
    return School()


def pages(method):
    """Each route once, as the last of its roles."""
    return {route.name: (route, role) for route, role in permitted_visits(method)}.values()


def test_a_malformed_filter_breaks_no_page_and_changes_nothing(school):
    dice = Random(1)
    for route, role in pages("GET"):
        browser, address = school.browsers[role], route.address(school)
        usual = visit(browser, "GET", address)
        page = usual.body.decode(errors="replace")
        names = sorted({*FILTERS, *re.findall(r'name="([\w-]+)"', page)})
        for _ in range(20 if "report" in address else 3):
            query = {name: dice.choice(NONSENSE)[:400] for name in names if dice.random() < 0.5}
            response = visit(browser, "GET", address, query | dice.choice([{}, {"period": "chosen"}]))
            assert response.status_code < 500, (route.name, response.exc_info)
            assert len(response.writes) <= len(usual.writes), route.name


def test_a_malformed_form_breaks_no_page(school):
    dice = Random(1)
    for route, role in pages("POST"):
        browser, address = school.browsers[role], route.address(school)
        page = visit(browser, "GET", address).body.decode()
        usual = dict.fromkeys([*FILTERS, *re.findall(r'name="([\w-]+)"', page)], "")
        usual |= dict(re.findall(r'name="([\w-]+)"\s+value="([^"]*)"', page))
        for _ in range(6 if page else 2):
            form = {name: dice.choice(NONSENSE) if dice.random() < 0.4 else usual[name] for name in usual}
            response = visit(browser, "POST", address, form)
            assert response.status_code < 500, (route.name, response.exc_info)


def test_an_id_of_twenty_digits_breaks_no_address_filter_or_form(school):
    """Each field in turn, among values that the page sends, so that none hides behind another's error."""
    for route, role in pages("GET"):
        browser = school.browsers[role]
        for part in (part for part in route.parts if part.endswith(("_id", "_number"))):
            unknown, too_long = (
                visit(browser, "GET", route.address(school, **{part: number})) for number in (9999, TOO_LONG)
            )
            assert too_long.status_code == unknown.status_code, route.name
        ids = dict.fromkeys(["student", "session", "small_group", "table", "group"], TOO_LONG)
        assert visit(browser, "GET", route.address(school), ids).status_code < 500, route.name
    for route, role in pages("POST"):
        browser, address = school.browsers[role], route.address(school)
        for part in (part for part in route.parts if part.endswith("_id")):
            assert visit(browser, "POST", route.address(school, **{part: TOO_LONG})).status_code < 500
        page = visit(browser, "GET", address).body.decode()
        usual = dict(re.findall(r'name="([\w-]+)"[^>]*>?\s*(?:<option )?value="([^"]*)"', page))
        for name in {"group", "student", "remove", *(name for name in usual if usual[name].isdecimal())}:
            response = visit(browser, "POST", address, usual | {name: TOO_LONG})
            assert response.status_code < 500, (route.name, name, response.exc_info)


def test_an_id_of_twenty_digits_names_no_row_in_any_lookup(school):
    for number in (TOO_LONG, -TOO_LONG, TOO_LONG**20):
        assert not Student.objects.filter(player=number).exists()
        assert list(Student.objects.filter(pk__in=[number, school.child.pk])) == [school.child]


def test_an_id_of_twenty_digits_breaks_no_form_in_the_admin(school, client):
    client.force_login(UserFactory(is_staff=True, is_superuser=True))
    address = reverse("admin:classroom_group_change", args=[school.group.pk])
    assert "Select a valid choice" in client.post(address, {"name": "A", "teachers": TOO_LONG}).text


@pytest.mark.parametrize(
    ("route", "id_name", "field", "most"),
    [
        ("classroom:student-settings", "student_id", "given_name", 50),
        ("classroom:student-settings", "student_id", "family_start", 20),
        ("classroom:group-settings", "group_id", "name", 60),
        ("classroom:new-small-group", "group_id", "name", 60),
        ("classroom:home", None, "name", 60),
    ],
)
def test_a_name_that_is_too_long_is_refused_with_its_limit(school, route, id_name, field, most):
    address = reverse(route, args=[getattr(school, id_name)] if id_name else [])
    response = visit(school.browsers["teacher"], "POST", address, {field: "x" * (most + 1)})
    assert f"at most {most} characters" in response.text
    assert response.writes == []
