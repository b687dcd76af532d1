"""Which lane a request takes. A route that is not named here takes `PAGES` or `FORMS`."""

from dataclasses import dataclass
from functools import lru_cache

from django.conf import settings
from django.urls import Resolver404, resolve


@dataclass(frozen=True)
class Lane:
    name: str
    threads: int


PLAY = Lane("play", 4)
ARRIVALS = Lane("arrivals", 3)
"""A child's way from the class code to a table, which a whole school takes at the same moment."""
SCHOOL_ACCOUNTS = Lane("school accounts", 6)
"""Mostly waiting on a school's provider."""
FORMS = Lane("forms", 6)
"""Long jobs rest here between their steps, and Pause must not wait behind them."""
ACCOUNTS = Lane("accounts", 2)
"""Hashing a password, or waiting on mail or a provider."""
PAGES = Lane("pages", 2)
DOWNLOADS = Lane("downloads", 2)

FOREGROUND = (ARRIVALS, SCHOOL_ACCOUNTS, FORMS, ACCOUNTS)
BACKGROUND = (PAGES, DOWNLOADS)
"""Nothing that writes much: it would be kept waiting for a core while it held the write lock."""

_BY_ROUTE = {
    "classroom:still-here": PLAY,
    "classroom:join": ARRIVALS,
    "classroom:pictures": ARRIVALS,
    "classroom:scan-card": ARRIVALS,
    "classroom:card-sign-in": ARRIVALS,
    "classroom:forget-class": ARRIVALS,
    "classroom:not-me": ARRIVALS,
    "classroom:company": ARRIVALS,
    "classroom:add-to-company": ARRIVALS,
    "classroom:leave-company": ARRIVALS,
    "classroom:language": ARRIVALS,
    "classroom:my-games": ARRIVALS,
    "classroom:my-journey": ARRIVALS,
    "classroom:play-session": ARRIVALS,
    "classroom:daily-link": ARRIVALS,
    "classroom:session-link": ARRIVALS,
    "manifest": ARRIVALS,
    "classroom:school-sign-in": SCHOOL_ACCOUNTS,
    "openid_connect_callback": SCHOOL_ACCOUNTS,
    # An adult's way in must not queue behind reports.
    "account_login": FORMS,
    "classroom:home": FORMS,
    "classroom:export": DOWNLOADS,
    "classroom:export-child": DOWNLOADS,
    "classroom:school-export": DOWNLOADS,
}
_LONGEST_PATH_KEPT = 100


def lane_for(method: str, path: str) -> Lane:
    if path.startswith("/accounts/") and (method == "POST" or path.endswith("/callback/")):
        return ACCOUNTS
    if path == "/healthz" or path.startswith(settings.STATIC_URL):
        return PLAY
    lane = _lane_of_route(path) if len(path) <= _LONGEST_PATH_KEPT else None
    return lane or (FORMS if method == "POST" else PAGES)


@lru_cache(maxsize=8192)
def _lane_of_route(path: str) -> Lane | None:
    try:
        match = resolve(path)
    except Resolver404:
        return None
    return PLAY if match.app_name == "games" else _BY_ROUTE.get(match.view_name)
