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
from config.lanes.routing import ARRIVALS, BACKGROUND, FOREGROUND, PLAY, Lane, lane_for  # noqa: E402
from config.lanes.supervising import Worker  # noqa: E402
from config.rate_limit import with_rate_limit  # noqa: E402
from games.live.stream import Application, Receive, Scope, Send, with_streams  # noqa: E402

_foreground, _background = Worker(FOREGROUND, is_background=False), Worker(BACKGROUND, is_background=True)
WORKERS = _foreground, _background

_play = Backlog(on_threads(_django, PLAY.threads), most=PLAY.threads, longest_hold_seconds=0.25)
_streams = with_streams(_play)
_relays: dict[Lane, Application] = {lane: Relay(lane, _foreground, _play) for lane in FOREGROUND}
_relays[ARRIVALS] = _arrivals = Backlog(_relays[ARRIVALS], most=ARRIVALS.threads, longest_hold_seconds=5)
_relays |= {lane: Relay(lane, _background, _arrivals, _play) for lane in BACKGROUND}


def _application_for(scope: Scope) -> Application:
    if (lane := lane_for(scope["method"], scope["path"])) is not PLAY:
        return _relays[lane]
    return _streams if scope["path"].endswith("/stream/") else _play


async def _dispatch(scope: Scope, receive: Receive, send: Send) -> None:
    await _application_for(scope)(scope, receive, send)


application = with_rate_limit(with_whole_body(_dispatch))
