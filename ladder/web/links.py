"""Absolute URLs, for links that are mailed or shared."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def absolute_url(request: HttpRequest, path: str) -> str:
    """ARENA_URL comes first, because the visitor controls the Host header."""
    return settings.ARENA_URL + path if settings.ARENA_URL else request.build_absolute_uri(path)


def is_localhost(link: str) -> bool:
    """Such a link doesn't work on any other device."""
    host = urlsplit(link).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host.split(".")[-1] == "localhost"
    return address.is_loopback or address.is_unspecified
