"""The one application that `serve` runs.

Pages go through WSGI on a few threads: Django's own ASGI handler takes a thread for every request,
and serves fewer than half as many moves a second.
"""

import os

from django.core.wsgi import get_wsgi_application

PAGE_THREADS = 4
ACCOUNT_THREADS = 2

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
_django = get_wsgi_application()

# These import models, which need Django set up.
from config.bridge import on_threads  # noqa: E402
from config.rate_limit import with_rate_limit  # noqa: E402
from games.live.stream import Application, Receive, Scope, Send, with_streams  # noqa: E402

_pages = on_threads(_django, PAGE_THREADS)
_account_pages = on_threads(_django, ACCOUNT_THREADS)
_streams = with_streams(_pages)


def _application_for(scope: Scope) -> Application:
    if scope["path"].endswith("/stream/"):
        return _streams
    return _account_pages if _is_slow_account_work(scope) else _pages


async def _dispatch(scope: Scope, receive: Receive, send: Send) -> None:
    await _application_for(scope)(scope, receive, send)


application = with_rate_limit(_dispatch)


def _is_slow_account_work(scope: Scope) -> bool:
    """Hashing a password, or waiting on mail or a provider, must not hold a thread that serves moves."""
    path: str = scope["path"]
    return path.startswith("/accounts/") and (scope["method"] == "POST" or path.endswith("/callback/"))
