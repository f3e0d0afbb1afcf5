"""Where the web server listens, and the addresses at which people find it."""

import fcntl
import socket
import struct
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import suppress

from django.core.management import CommandError

LOOPBACK = "127.0.0.1"
ALL_INTERFACES = ("0.0.0.0", "::")
BACKLOG = 4096  # connections that may wait to be accepted
SIOCGIFADDR = 0x8915  # Linux's request for an interface's address


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default=LOOPBACK, help="the address to listen on")
    parser.add_argument("--port", type=int, default=8000, help="the port to listen on")


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=BACKLOG)
    except (OSError, OverflowError) as error:
        raise CommandError(
            f"Can't listen on {host}:{port}: {error}. Choose another with --port or --host."
        ) from None


def startup_messages(host: str, port: int) -> Iterator[str]:
    here = "localhost" if host in ALL_INTERFACES else host
    yield f"Crapette Arena is starting at {_url(here, port)} (Ctrl-C stops it)"
    if host == LOOPBACK:
        yield "Only this computer can open it. For phones on your network, add --host 0.0.0.0"
    elif host in ALL_INTERFACES:
        others = _own_addresses() or [socket.gethostname()]
        yield f"Others on this network: {' or '.join(_url(each, port) for each in others)}"


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _own_addresses() -> list[str]:
    """Read from the interfaces, since the host's name often resolves to loopback."""
    found = []
    with socket.socket(type=socket.SOCK_DGRAM) as handle:
        for _, interface in socket.if_nameindex():
            with suppress(OSError):  # it has no address, or this isn't Linux
                answer = fcntl.ioctl(handle, SIOCGIFADDR, struct.pack("40s", interface.encode()))
                found.append(socket.inet_ntoa(answer[20:24]))
    return [address for address in found if not address.startswith("127.")]
