from django.http import HttpRequest, HttpResponse
from django.urls import include, path

from config.urls import handler400, handler500  # noqa: F401
from config.urls import urlpatterns as site_patterns


def bare(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok")


# As one of the games' routes, it takes the same lane as a move.
urlpatterns = [path("", include(([path("bare/", bare)], "games"), namespace="bench")), *site_patterns]
