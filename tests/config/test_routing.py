"""Which lane each route takes, and the bounds of a lane's queue."""

import asyncio

import pytest
from django.conf import settings

from config.lanes import relay
from config.lanes.backlog import Backlog
from config.lanes.routing import ACCOUNTS, ARRIVALS, DOWNLOADS, FORMS, PAGES, PLAY, Lane, lane_for
from config.lanes.supervising import Worker
from tests.routes import permitted_visits, visit
from tests.school import School


@pytest.mark.parametrize(
    ("method", "path", "lane"),
    [
        ("POST", "/table/7/", PLAY),
        ("GET", "/table/7/stream/", PLAY),
        ("GET", "/healthz", PLAY),
        ("GET", f"{settings.STATIC_URL}css/site.css", PLAY),
        ("POST", "/join/7/", ARRIVALS),
        ("GET", "/groups/7/report/", PAGES),
        ("GET", "/a/page/that/nobody/listed/", PAGES),
        ("POST", "/a/page/that/nobody/listed/", FORMS),
        ("GET", "/accounts/login/", FORMS),
        ("POST", "/accounts/login/", ACCOUNTS),
    ],
)
def test_a_request_takes_its_lane(method, path, lane):
    assert lane_for(method, path) == lane


def test_no_adults_page_takes_a_childs_lane_and_every_download_takes_its_own(db):
    school, routes = School(), {}
    for route, role in permitted_visits("GET"):
        routes.setdefault(route.name, (route, []))[1].append(role)
    for name, (route, roles) in routes.items():
        lane = lane_for("GET", address := route.address(school))
        if name == "classroom:home":
            assert lane == FORMS
        elif {"child", "guest"}.isdisjoint(roles):
            assert lane == (
                DOWNLOADS if visit(school.browsers[roles[0]], "GET", address).streaming else PAGES
            ), name
        elif "teacher" not in roles and name != "classroom:my-facts":  # That one reads a child's history.
            assert lane in (PLAY, ARRIVALS), name


def test_a_full_queue_and_a_long_wait_are_refused_with_a_page(monkeypatch):
    monkeypatch.setattr(relay, "MOST_WAITING", 2)
    monkeypatch.setattr(relay, "LONGEST_WAIT_SECONDS", 0.05)
    lane, refused = Lane("test", 1), []

    async def ask(application, number):
        async def send(message):
            refused.append((number, message.get("status") or b"too busy" in message["body"]))

        await application({"method": "POST", "headers": []}, None, send)

    async def rush():
        application = relay.Relay(lane, Worker([lane], is_background=True))  # It never starts.
        _in_hand, *others = [asyncio.create_task(ask(application, number)) for number in range(4)]
        await asyncio.gather(*others)

    asyncio.run(rush())
    assert refused[:2] == [(3, 503), (3, True)]
    assert sorted(refused[2:]) == [(1, True), (1, 503), (2, True), (2, 503)]


def test_other_requests_wait_for_queued_moves_but_not_for_ever():
    async def rush():
        free = asyncio.Event()
        play = Backlog(lambda *request: free.wait(), most=1, longest_hold_seconds=0.25)
        moves = [asyncio.create_task(play(None, None, None)) for _ in range(2)]
        page = asyncio.create_task(play.cleared())
        await asyncio.sleep(0.05)
        assert not page.done()
        await page
        free.set()
        await asyncio.gather(*moves)
        page = asyncio.create_task(play.cleared())
        await asyncio.sleep(0)
        assert page.done()

    asyncio.run(rush())
