"""No page, route or stream gives away a running match's cards, or another's source or log."""

import gzip
import itertools
import re
import zipfile
from io import BytesIO

import pytest
from asgiref.sync import async_to_sync

from ladder.matches import records
from ladder.matches.models import Match
from tests.ladder import make
from tests.ladder.api import world

pytestmark = pytest.mark.django_db(transaction=True)  # an archive closes its connection


@pytest.fixture
def things(prepared, settings):
    settings.ARENA_VISITOR_REQUESTS_PER_SECOND = settings.ARENA_TOKEN_REQUESTS_PER_SECOND = 10_000
    return world.build()


def addresses(things):
    """Every address of the site, with each thing that could fill each of its blanks."""
    ids = {things.finished, things.queued, things.table, things.comparison, things.tournament}
    blanks = {"pk": ids, "name": ["ant"], "slug": ["club"], "number": [0, 1, 2]}
    for route, _ in world.routes():
        if not route.startswith("admin/") and not route.endswith(("$", "schema/")):
            names = re.findall(r"<(?:\w+:)?(\w+)>", route)
            for values in itertools.product(*(blanks.get(name, [0, 1]) for name in names)):
                yield "/" + re.sub(r"<[^>]+>", "{}", route).format(*values)


def text_of(response):
    async def read():
        if response["Content-Type"].startswith("text/event-stream"):  # it never ends
            return await anext(aiter(response))
        return b"".join([chunk async for chunk in response])

    if response.streaming:
        body = async_to_sync(read)() if response.is_async else response.getvalue()
    else:
        body = response.content
    return unpacked(body).decode(errors="replace")  # the kit holds binary files


def unpacked(body):
    if body.startswith(b"PK"):  # an account's export has zips inside it
        files = zipfile.ZipFile(BytesIO(body))
        return b"".join(unpacked(files.read(name)) for name in files.namelist())
    return gzip.decompress(body) if body.startswith(b"\x1f\x8b") else body


def everything_shown(things, account):
    browser, api = make.browser(account), make.api(account)
    shown = {}
    for url in addresses(things):
        text = text_of((api if url.startswith("/api/") else browser).get(url))
        shown[url] = f"{text}\n{cards_in(text)}"
    return shown


def cards_in(text):
    return " ".join(re.findall(r"\b[A2-9TJQK][CDHS]\b", text))


def secrets_of(match):
    """Its seed, and stretches of each seat's face-down cards in either order."""
    yield match.seed
    for deal in records.full_record(match).rounds[0].deal:
        cards = deal.split()
        for stretch in (cards[7:13], cards[-6:]):
            yield from (" ".join(stretch), " ".join(stretch[::-1]))


def leaks(shown, secrets):
    return [(url, secret) for url, text in shown.items() for secret in secrets if secret in text]


@pytest.mark.parametrize("who", ["visitor", "opponent", "owner"])
def test_nothing_leaks(things, who):
    account = {"visitor": None, "opponent": things.bob, "owner": things.ada}[who]
    shown = everything_shown(things, account)
    running = Match.objects.filter(pk__in=[things.queued, things.table])
    assert leaks(shown, [secret for match in running for secret in secrets_of(match)]) == []

    # The same search does find what may be seen.
    finished = Match.objects.get(pk=things.finished)
    assert len({secret for _, secret in leaks(shown, list(secrets_of(finished)))}) >= 5
    found = {secret for _, secret in leaks(shown, [world.SOURCE, world.LOG])}
    assert found == ({world.SOURCE, world.LOG} if who == "owner" else set())
