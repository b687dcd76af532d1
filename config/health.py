"""`/healthz`: whether this process can serve a child right now."""

from collections.abc import Callable

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase

Handler = Callable[[HttpRequest], HttpResponseBase]


def health_check(get_response: Handler) -> Handler:
    """Middleware, not a view: a load balancer asks by address and over plain HTTP."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path != "/healthz":
            return get_response(request)
        healthy = _database_answers()
        return HttpResponse(
            "ok\n" if healthy else "database unavailable\n",
            status=200 if healthy else 503,
            headers={"Content-Type": "text/plain", "Cache-Control": "no-store"},
        )

    return middleware


def _database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except Error:
        return False
    return True
