"""The one application that `serve` runs.

Pages go through WSGI on a few threads: Django's own ASGI handler takes a thread for every request,
and serves fewer than half as many moves a second.
"""

import os
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

PAGE_THREADS = 4

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages: Any = WSGIMiddleware(get_wsgi_application(), workers=PAGE_THREADS)  # type: ignore[arg-type]


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    await pages(scope, receive, send)
