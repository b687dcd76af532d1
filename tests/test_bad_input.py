"""Malformed filters and forms, from a seeded generator: no 500, and no change."""

import re
from random import Random

import pytest
from django.urls import reverse

from classroom.reports.filters import FilterForm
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
