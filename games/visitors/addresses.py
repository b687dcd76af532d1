"""Addresses to print, scan or hand on."""

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port


def shareable_address(request: HttpRequest, path: str) -> str:
    """A teacher who browses on the laptop that serves sees 127.0.0.1, which no child's device can open."""
    host, _port = split_domain_port(request.get_host())
    if host in ("127.0.0.1", "localhost"):
        return f"{settings.SITE_URL}{path}"
    return request.build_absolute_uri(path)
