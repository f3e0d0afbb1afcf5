"""Giving players back the time that the site was down."""

import logging
import threading
import time
from collections.abc import Callable
from functools import cache
from typing import NoReturn

from django.db import Error, connection, transaction
from django.db.models import F
from django.http import HttpRequest, HttpResponseBase

from ladder.play.models import Table
from ladder.realtime import heartbeats

View = Callable[[HttpRequest], HttpResponseBase]
logger = logging.getLogger(__name__)


def record_heartbeat(name: str) -> None:
    if not heartbeats.renew_heartbeat(name):
        extend_deadlines()
        heartbeats.start_heartbeat(name)


def extend_deadlines() -> None:
    """After an outage, extend every table's deadline by its length."""
    if heartbeats.has_been_down():
        with transaction.atomic():
            if outage := heartbeats.end_outage():
                tables = Table.objects.unfinished()
                tables.update(deadline=F("deadline") + outage, revision=F("revision") + 1)


@cache
def start_web_heartbeat() -> None:
    """Record the web server's heartbeat for as long as this process lives."""
    threading.Thread(target=_record_web_heartbeats, daemon=True).start()


def heartbeat_middleware(get_response: View) -> View:
    """Whichever server runs the site, its first request starts the heartbeat."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        start_web_heartbeat()
        return get_response(request)

    return respond


def _record_web_heartbeats() -> NoReturn:
    while True:
        time.sleep(heartbeats.INTERVAL_SECONDS)
        try:
            record_heartbeat(heartbeats.WEB)
        except Error as error:
            logger.warning("Couldn't note that the web server is up: %s", error)
        finally:
            connection.close()  # back to the pool
