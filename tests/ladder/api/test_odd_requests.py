"""Odd query strings and headers get the right result or a clear refusal, and never a 500."""

import codecs
import encodings
import pkgutil
import re
from base64 import b64encode
from contextlib import suppress

import httpx
import pytest
from asgiref.sync import async_to_sync

from ladder.accounts import tokens
from ladder.accounts.models import Token
from ladder.asgi import application
from tests.ladder import make
from tests.ladder.api import world
from tests.ladder.api.test_access import ROUTES

FORM = "application/x-www-form-urlencoded"
CSRF = "c" * 32
CURSORS = ["r=1&p=", "p=", "p", "p=%00", "p=-1", "p=1.5", f"p={'9' * 30}", "o=-1", "r=x", "p=%ff"]
ODD_VALUES = ["\0", "a\r\nb", "", "-1", "9" * 30, "9" * 5000, "²", "nan", "0001-01-01T00:00+14:00"]
ODD_PARAMETERS = [
    "a*=nope''%41",
    "a*=idna''%41",
    "a*=%00''x",
    "a*=x; a*0=y",
    f"a*{'9' * 5000}=x",
    "charset*=utf-8''%00",
    "a=\"b; c*=nope''d\"",
    "indent=x; q=nan",
    '"',
    "=;;",
    "a=\xff",
]


def cursor(text):
    return b64encode(text.encode()).decode()


@pytest.fixture
def send(transactional_db):
    """Sends a request to the ASGI application, as Ada, with a header that passes the CSRF check."""
    usual = {
        "Authorization": f"Bearer {tokens.create_token(make.person('ada'), 'first')}",
        "Cookie": f"csrftoken={CSRF}",
        "X-CSRFToken": CSRF,
    }

    @async_to_sync
    async def send(method, path, headers, content=b""):
        raw = {name: value.encode("latin-1") for name, value in (usual | headers).items()}
        transport = httpx.ASGITransport(application)
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            return await client.request(method, path, headers=raw, content=content)

    return send


@pytest.fixture(autouse=True)
def _no_rate_limit(settings):
    settings.ARENA_TOKEN_REQUESTS_PER_SECOND = 10**6


def check(answer, context):
    assert answer.status_code < 500, context
    if answer.status_code >= 400:
        assert set(answer.json()) == {"code", "detail"}, context


def multipart(*, part="", **fields):
    parts = [
        f'--b\r\nContent-Disposition: form-data; name="{name}"{part}\r\n\r\n{value}\r\n'
        for name, value in fields.items()
    ]
    return ("".join(parts) + "--b--\r\n").encode("latin-1")


def test_no_query_parameter_of_any_route_breaks_on_an_odd_value(prepared):
    things = world.build()
    api = make.api(things.ada)
    paths = api.get("/api/v1/schema/?format=json").json()["paths"]
    urls = [f"/api/v1/{route[4:]}" for route, *_ in ROUTES if route.startswith("GET ")]
    tried = set()
    for url in (url.format(**vars(things)) for url in urls):
        names = {
            parameter["name"]
            for path, methods in paths.items()
            if re.fullmatch(re.sub("{[^}]+}", "[^/]+", path), url)
            for parameter in methods.get("get", {}).get("parameters", [])
            if parameter["in"] == "query"
        }
        for name in names:
            for value in ODD_VALUES:
                check(api.get(url, {name: value}), (url, name, value))
        for text in CURSORS if "cursor" in names else []:
            answer = api.get(url, {"cursor": cursor(text)})
            assert (answer.status_code, answer.json()["code"]) == (404, "not-found"), (url, text)
        tried |= names
    assert {"cursor", "limit", "page", "since", "bot"} <= tried


def test_no_page_breaks_on_a_nul_in_its_query(prepared):
    browser = make.browser(world.build().ada)
    names = "ladder player opponent text page before variant against follows seen next"
    pages = (
        "play matches submit tournaments tournaments/new new-ladder ladders/club sign-in not-done"
    )
    for page in pages.split():
        for name in names.split():
            answer = browser.get(f"/{page}/", {name: "a\0"})
            assert answer.status_code < 500, (page, name)


@pytest.mark.parametrize("route", ["schema/?", "docs/?", "docs/?script&"])
def test_the_schema_ignores_a_version_or_language_that_it_lacks(route):
    answer = make.api().get(f"/api/v1/{route}version=%00%0A&lang=%00%ff")
    assert answer.status_code == 200
    assert "\0" not in str(answer.headers)


@pytest.mark.parametrize("query", ["format=%00", "&".join(["a=1"] * 1001)], ids=["format", "many"])
@pytest.mark.parametrize("route", ["schema/", "docs/", "matches/"])
def test_a_query_that_is_refused_before_the_route_runs_has_the_usual_shape(route, query):
    answer = make.api().get(f"/api/v1/{route}?{query}")
    assert answer.status_code in (404, 413)
    check(answer, route)


def test_a_malformed_content_type_is_refused_in_words(send):
    header = {"Content-Type": "application/json; a*=nope''%41"}
    answer, page = send("POST", "/api/v1/tokens/", header), send("GET", "/", header)
    assert (answer.status_code, answer.json()["code"]) == (400, "parse-error")
    assert (page.status_code, page.text) == (400, answer.json()["detail"])


def test_no_odd_parameter_of_a_header_breaks_a_request(send):
    for odd in ODD_PARAMETERS:
        for accepted in ("*/*", "application/json"):
            assert send("GET", "/api/v1/bots/", {"Accept": f"{accepted}; {odd}"}).is_success, odd
        assert send("GET", "/rules/", {"Accept": f"text/html; {odd}"}).status_code < 400, odd
        requests = [
            (f"application/json; {odd}", b"{}"),
            (f"{FORM}; {odd}", b"a=1"),
            (f"multipart/form-data; boundary=b; {odd}", multipart(a=1)),
            ("multipart/form-data; boundary=b", multipart(a=1, part=f"; {odd}")),
        ]
        for kind, body in requests:
            check(send("POST", "/api/v1/tokens/", {"Content-Type": kind}, body), (kind, body))
            page = send("POST", "/sign-up/", {"Content-Type": kind}, body)
            assert page.status_code < 500, (kind, body)


def test_accept_still_chooses_the_format(send):
    accept = {"Accept": "application/json; a*=nope''x; indent=2"}
    assert send("GET", "/api/v1/bots/", accept).text.startswith('{\n  "next"')


def test_no_charset_breaks_a_request(send):
    charsets = {"nope"}
    for module in pkgutil.iter_modules(encodings.__path__):
        with suppress(LookupError):
            charsets.add(codecs.lookup(module.name).name)
    odd = "\xff\\ud800+2AA-"
    for charset in charsets:
        if re.match("cp|iso8859|mac", charset):  # single bytes, like latin-1 below
            continue
        for kind, body in [
            ("application/json", f'{{"name": "{odd}"}}'.encode("latin-1")),
            (FORM, f"name={odd}%ff".encode("latin-1")),
            ("multipart/form-data; boundary=b", multipart(name=odd)),
        ]:
            header = {"Content-Type": f"{kind}; charset={charset}"}
            check(send("POST", "/api/v1/ladders/", header, body), header)
            assert send("POST", "/sign-up/", header, body).status_code < 500, header


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        (f"{FORM}; charset=latin-1", b"name=caf%E9"),
        (f"{FORM}; charset=UTF8", b"name=caf%C3%A9"),
        ("application/json; charset=utf-16", '{"name": "café"}'.encode("utf-16")),
        ("multipart/form-data; boundary=b; charset=ISO-8859-1", multipart(name="café")),
    ],
)
def test_the_api_reads_a_body_in_its_charset(send, kind, body):
    assert send("POST", "/api/v1/tokens/", {"Content-Type": kind}, body).status_code == 201
    assert Token.objects.latest("pk").name == "café"


@pytest.mark.parametrize(
    ("charset", "status"), [("utf8", 302), ("us-ascii", 302), ("latin-1", 415)]
)
def test_a_page_reads_a_form_in_utf_8_however_that_is_spelled(send, charset, status):
    header = {"Content-Type": f"{FORM}; charset={charset}"}
    answer = send("POST", "/sign-up/", header, b"name=bob&password=a+long+enough+password")
    assert answer.status_code == status
    assert answer.is_redirect or "Send UTF-8" in answer.text
