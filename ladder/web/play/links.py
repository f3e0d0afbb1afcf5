"""The address of a page, for sending to someone else."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def link_to(request: HttpRequest, path: str) -> str:
    return settings.ARENA_URL + path if settings.ARENA_URL else request.build_absolute_uri(path)


def is_for_this_computer_only(link: str) -> bool:
    """On any other device, such a link would name that device itself."""
    host = urlsplit(link).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host.split(".")[-1] == "localhost"
    return address.is_loopback or address.is_unspecified
