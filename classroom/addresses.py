"""Addresses that are printed or passed on, and so must work on other devices."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def shared_address(request: HttpRequest, path: str) -> str:
    """The address that the adult is using, unless that reaches only the server's own computer."""
    address = request.build_absolute_uri(path)
    return settings.SITE_URL + path if is_local(address) else address


def is_local(address: str) -> bool:
    return urlsplit(address).hostname in {"localhost", "127.0.0.1", "::1"}
