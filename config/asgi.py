"""The one application that `serve` runs.

Pages go through WSGI on a few threads: Django's own ASGI handler takes a thread for every request,
and serves fewer than half as many moves a second.
"""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
_django = get_wsgi_application()

# These import models, which need Django set up.
from config.bridge import on_threads, with_whole_body  # noqa: E402
from config.lanes.backlog import Backlog  # noqa: E402
from config.lanes.relay import Relay  # noqa: E402
from config.lanes.routing import BACKGROUND, FOREGROUND, PLAY, lane_for  # noqa: E402
from config.lanes.supervising import Worker  # noqa: E402
from config.rate_limit import with_rate_limit  # noqa: E402
from games.live.stream import Application, Receive, Scope, Send, with_streams  # noqa: E402

WORKERS = Worker(FOREGROUND, is_background=False), Worker(BACKGROUND, is_background=True)

_play = Backlog(on_threads(_django, PLAY.threads), most=PLAY.threads)
_streams = with_streams(_play)
_relays = {lane: Relay(lane, worker, _play) for worker in WORKERS for lane in worker.lanes}


def _application_for(scope: Scope) -> Application:
    if (lane := lane_for(scope["method"], scope["path"])) is not PLAY:
        return _relays[lane]
    return _streams if scope["path"].endswith("/stream/") else _play


async def _dispatch(scope: Scope, receive: Receive, send: Send) -> None:
    await _application_for(scope)(scope, receive, send)


application = with_rate_limit(with_whole_body(_dispatch))
