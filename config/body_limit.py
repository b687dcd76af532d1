"""Refuses a request whose body is past `settings.MAX_BODY_BYTES`."""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from config import errors
from config.middleware import Handler


def refuse_large_bodies(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if int(request.META.get("CONTENT_LENGTH") or 0) > settings.MAX_BODY_BYTES:
            return errors.too_large(request)
        return get_response(request)

    return middleware
