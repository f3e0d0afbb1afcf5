"""Every route, tried as a visitor, a stranger, a bot's token and the owner."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.urls import resolve

from ladder.accounts import tokens
from tests.ladder import make
from tests.ladder.api import world

# The statuses for a visitor, a stranger, the token of one of Ada's bots, and Ada.
OPEN = (200, 200, 200, 200)
ANY_TOKEN = (401, 200, 200, 200)
PRIVATE = (403, 403, 403, 200)


def any_account(status=200):
    return (401, status, 403, status)


def owner(status=200):
    return (401, 403, 403, status)


def hidden(status=200):
    """Others aren't even told that it exists."""
    return (401, 404, 403, status)


UPLOAD = "an upload"
ENTRY = {"entry": 0}
CUP = "tournaments/{tournament}"
TABLE = "tables/{table}"
SIDE = {"bot": "ant"}
COMPARISON = {"a": SIDE, "b": {"bot": "house:greedy"}, "variant": "crapo"}
LATER = "2099-01-01T00:00Z"

ROUTES = [
    ("GET schema/", OPEN),
    ("GET docs/", OPEN),
    ("GET account/", ANY_TOKEN),
    ("GET people/ada/", OPEN),
    ("GET tokens/", any_account()),
    ("POST tokens/", owner(201), {"name": "new", "bot": "far"}),
    ("DELETE tokens/{token}/", hidden(204)),
    ("GET notifications/", any_account()),
    ("POST notifications/read/", any_account(204), {"ids": [1]}),
    ("GET runtimes/", OPEN),
    ("GET bots/", OPEN),
    ("POST bots/", any_account(201), UPLOAD),
    ("GET bots/ant/", OPEN),
    ("GET bots/far/", OPEN),
    ("PATCH bots/ant/", owner(), {"state": "paused", "playing": 1, "description": "Mine."}),
    ("GET bots/ant/ratings/", OPEN),
    ("GET bots/ant/versions/", OPEN),
    ("POST bots/ant/versions/", owner(201), UPLOAD),
    ("GET bots/ant/versions/1/", OPEN),
    ("GET bots/ant/versions/1/source/", PRIVATE),
    ("POST remote/bots/", any_account(201), {"name": "new"}),
    ("GET remote/events/", (401, 403, 200, 403)),
    ("GET comparisons/", any_account()),
    ("POST comparisons/", owner(400), COMPARISON),  # one at a time
    ("GET comparisons/{comparison}/", hidden()),
    ("POST comparisons/{comparison}/stop/", hidden()),
    ("GET ladders/", OPEN),
    ("POST ladders/", any_account(201), {"name": "New", "variant": "crapo"}),
    ("GET ladders/club/", OPEN),
    ("PATCH ladders/club/", owner(), {"limits": {"cpu_seconds": 5}, "season_ends_at": LATER}),
    ("GET ladders/club/entries/", OPEN),
    ("POST ladders/club/entries/", owner(201), SIDE),
    ("GET ladders/club/entries/ant/", OPEN),
    ("DELETE ladders/club/entries/ant/", owner(204)),
    ("GET ladders/club/entries/ant/ratings/", OPEN),
    ("GET ladders/club/entries/ant/head-to-head/", OPEN),
    ("GET ladders/club/entries/ant/strengths/", OPEN),
    ("GET ladders/club/entries/ant/figures/", OPEN),
    ("GET ladders/club/invited/", owner()),
    ("POST ladders/club/invited/", owner(204), {"names": ["bob"]}),
    ("DELETE ladders/club/invited/bob/", owner(204)),
    ("GET ladders/club/invitation/", owner()),
    ("POST ladders/club/invitation/", owner()),
    ("GET ladders/club/marks/", owner()),
    ("GET ladders/club/people/", owner()),
    ("PATCH ladders/club/people/bob/", owner(), {"real_name": "Bob Ross"}),
    ("GET ladders/club/source/", owner(403)),  # its invitation didn't say so
    ("DELETE ladders/club/", owner(400)),  # it has matches
    ("POST ladders/club/archive/", owner(400)),  # it has a tournament to come
    ("DELETE ladders/club/archive/", owner(204)),
    ("POST ladders/club/challenges/", owner(201), {"bot": "ant", "opponent": "bee"}),
    ("GET ladders/club/standings/", OPEN),
    ("GET ladders/club/ratings/", OPEN),
    ("GET ladders/club/seasons/", OPEN),
    ("GET ladders/club/seasons/1/standings/", OPEN),
    ("GET matches/", OPEN),
    ("GET matches/{finished}/", OPEN),
    ("GET matches/{finished}/replay/", OPEN),
    ("GET matches/{finished}/logs/0/", PRIVATE),
    ("POST matches/{finished}/play-on/", (401, 201, 201, 201), ENTRY),
    ("GET archive/", OPEN),
    ("GET tables/", ANY_TOKEN),
    ("POST tables/", (401, 201, 201, 201), {"opponent": "house:greedy"}),
    (f"GET {TABLE}/", OPEN),
    (f"GET {TABLE}/events/", OPEN),
    (f"POST {TABLE}/arrive/", ANY_TOKEN),  # for a spectator it does nothing
    (f"POST {TABLE}/moves/", owner(409), {"move": "draw", "entry": 999}),
    (f"POST {TABLE}/stop/", owner(400), ENTRY),  # a bot makes no faults
    (f"POST {TABLE}/hint/", owner(409), {"entry": 999}),
    (f"POST {TABLE}/take-back/", owner(409), {"entry": 999}),
    (f"POST {TABLE}/resign/", owner()),
    (f"POST {TABLE}/abort/", owner()),
    ("POST tables/{resigned}/rematch/", owner()),
    ("GET lobby/", OPEN),
    ("POST lobby/", ANY_TOKEN),
    ("GET challenges/", ANY_TOKEN),
    ("POST challenges/", (401, 201, 201, 201), {"opponent": "bob"}),
    ("GET challenges/{offered}/", OPEN),
    ("POST challenges/{offered}/cancel/", owner()),
    ("POST challenges/{received}/accept/", owner()),
    ("POST challenges/{received}/decline/", owner()),
    ("GET tournaments/", OPEN),
    ("POST tournaments/", any_account(201), {"name": "New", "format": "swiss"}),
    (f"GET {CUP}/", OPEN),
    (f"PATCH {CUP}/", owner(), {"name": "Renamed"}),
    (f"GET {CUP}/entrants/", OPEN),
    (f"POST {CUP}/entrants/", owner(204), {"names": ["ant"]}),
    (f"GET {CUP}/entrants/ant/", OPEN),
    (f"DELETE {CUP}/entrants/ant/", owner(204)),
    (f"GET {CUP}/standings/", OPEN),
    (f"GET {CUP}/pairings/", OPEN),
    (f"GET {CUP}/results/", OPEN),
    (f"POST {CUP}/enter-ladder/", owner(204)),
    (f"GET {CUP}/line-up/", owner()),
    (f"POST {CUP}/start/", owner(204)),
    (f"POST {CUP}/cancel/", owner(204)),
    (f"POST {CUP}/pairings/1/1/replay/", owner(404)),  # it hasn't started
    (f"POST {CUP}/pairings/1/1/let-stand/", owner(404)),
]


@pytest.fixture
def things(prepared):
    return world.build()


def asked(request, things):
    method, path = request.split()
    return method, "/api/v1/" + path.format_map(vars(things))


def status(client, method, url, body=None):
    """Each request meets the world as it was built."""
    options = {}
    if body == UPLOAD:
        body = {"name": "new", "file": SimpleUploadedFile("bot.py", b"print()")}
        options = {"format": "multipart"}
    with transaction.atomic():
        response = getattr(client, method.lower())(url, body, **options)
        transaction.set_rollback(True)
    if response.status_code >= 400:
        assert set(response.json()) == {"code", "detail"}, url
    return response.status_code


def test_each_route_answers_each_caller_as_it_should(things):
    bot = make.api()
    bot.credentials(HTTP_AUTHORIZATION=f"Bearer {things.bots_token}")
    callers = [make.api(), make.api(make.person("stranger")), bot, make.api(things.ada)]
    answers = {
        request: tuple(status(caller, *asked(request, things), *body) for caller in callers)
        for request, _, *body in ROUTES
    }
    assert answers == {request: expected for request, expected, *_ in ROUTES}


def test_an_upload_token_is_a_visitor_that_can_upload_its_bot_and_ask_whose_it_is(things):
    secret = tokens.create_token(things.ada, "ci", uploads_to=things.ada.bots.get(name="ant"))
    script = make.api()
    script.credentials(HTTP_AUTHORIZATION=f"Bearer {secret}")
    answers = {
        request: status(script, *asked(request, things), *body) for request, _, *body in ROUTES
    }
    expected = {request: 200 if visitor == 200 else 403 for request, (visitor, *_), *_ in ROUTES}
    assert answers == expected | {"POST bots/ant/versions/": 201, "GET account/": 200}


def test_every_route_is_in_the_table(things):
    offered = {
        (method.upper(), route)
        for route, view in world.routes()
        if route.startswith("api/v1/") and not route.endswith("$")  # that one is the 404
        for method in ("get", "post", "put", "patch", "delete")
        if hasattr(view.view_class, method)
    }
    tried = (asked(request, things) for request, *_ in ROUTES)
    assert {(method, resolve(url).route) for method, url in tried} == offered
