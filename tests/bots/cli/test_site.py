"""Logging in to sites that misbehave. The tutorial's test has a real one."""

import io
import json
import socket
from pathlib import Path

import pytest

from bots import __version__
from bots.cli.site import Site, site_address
from tests.vectors import MATCHES

LOGIN = Path("config/crapette/login.json")


def test_a_piped_token_is_checked_and_kept_private(crapette, server, monkeypatch):
    server.answer = 200, b'{"name": "ada"}'
    monkeypatch.setattr("sys.stdin", io.StringIO(" abc \r\n"))
    assert "as ada" in crapette("login", f"{server.url}/account/tokens/").out
    assert server.asked == [("/api/v1/account/", "Bearer abc")]
    assert Site.saved() == Site(server.url, "abc")
    assert LOGIN.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("status", "body", "words"),
    [
        (401, b"{}", "doesn't accept this token"),
        (429, b'{"code": "x", "detail": "Slow down\\u001b[2J"}', "Slow down\ufffd[2J"),
        (502, b"<html>", "502 Bad Gateway"),
        (200, b"<html>", "doesn't answer like a Crapette Arena"),
        (301, b"", "has moved to"),
    ],
)
def test_a_refusal_is_said_plainly_and_nothing_is_kept(crapette, server, status, body, words):
    server.answer = status, body
    run = crapette("login", server.url, "--token", "abc")
    assert (run.status, len(server.asked), LOGIN.exists()) == (2, 1, False)
    assert words in run.err


def test_a_site_that_is_down(crapette):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        run = crapette("login", f"127.0.0.1:{unheard.getsockname()[1]}", "--token", "abc")
    assert run.status == 2
    assert "can't be reached" in run.err


def test_the_token_is_not_sent_for_a_replay(crapette, server):
    Site(server.url, "abc").save()
    server.answer = 404, b'{"code": "not-found", "detail": "No such match."}'
    run = crapette("rerun", f"{server.url}/matches/7/?move=3", "--seat", 0, "--decision", 0)
    assert server.asked == [("/api/v1/matches/7/replay/", None)]
    assert run.err == "No such match.\n"


@pytest.mark.parametrize("command", ["verify", "replay", "rerun --seat 0 --decision 0"])
def test_whatever_reads_a_record_takes_a_matchs_address(crapette, server, command):
    server.answer = 200, json.dumps(min(MATCHES, key=lambda match: len(str(match)))).encode()
    assert crapette(*command.split(), f"{server.url}/matches/7/").status == 0
    assert server.asked == [("/api/v1/matches/7/replay/", None)]


def test_a_strangers_bot_is_not_fetched(crapette, server):
    Site(server.url, "abc").save()
    server.answer = 200, b'{"name": "ada", "owner": "bob", "playing": 1}'
    assert "You have no bot called theirs" in crapette("match", "site:theirs", "house:random").err


@pytest.mark.parametrize(
    ("bot", "words"),
    [("greedy", "Did you mean house:greedy?"), ("site:mine@last", "site:NAME@2")],
)
def test_a_misspelt_bot_is_told_how_to_spell_it(crapette, bot, words):
    assert words in crapette("match", bot, "house:random").err


@pytest.mark.parametrize(
    ("release", "times"), [("10.0", 1), (__version__, 0), ("0.1.0", 0), ("", 0), ("next", 0)]
)
def test_a_newer_release_is_mentioned_once(crapette, server, release, times):
    Site(server.url, "abc").save()
    server.answer, server.release = (200, b'{"name": "ada", "owner": "bob", "playing": 1}'), release
    run = crapette("trial", "site:theirs")
    assert len(server.asked) == 2
    assert run.err.count(f"release {release}, which is newer") == times


@pytest.mark.parametrize(
    ("url", "token", "expected"),
    [
        ("", "", Site("https://saved.example", "saved")),
        ("other.example/", "new\n", Site("https://other.example", "new")),
        ("", "new", Site("https://saved.example", "new")),
        ("saved.example", "", Site("https://saved.example", "saved")),
        ("other.example", "", Site("https://other.example", "")),
    ],
)
def test_the_environment_comes_before_the_login(crapette, monkeypatch, url, token, expected):
    Site("https://saved.example", "saved").save()
    monkeypatch.setenv("CRAPETTE_URL", url)
    monkeypatch.setenv("CRAPETTE_TOKEN", token)
    assert Site.saved() == expected


@pytest.mark.parametrize(
    ("token", "words"),
    [("", "needs a token"), ("old", "put it in CRAPETTE_TOKEN"), ("clé", "isn't a token")],
)
def test_a_script_is_told_what_is_wrong_with_its_token(crapette, server, monkeypatch, token, words):
    server.answer = 401, b"{}"
    monkeypatch.setenv("CRAPETTE_URL", server.url)
    monkeypatch.setenv("CRAPETTE_TOKEN", token)
    assert words in crapette("submit", "house:random").err


def test_submitting_needs_a_login(crapette):
    assert "crapette login URL" in crapette("submit", "house:random").err


@pytest.mark.parametrize(
    ("typed", "address"),
    [("arena.example", "https://arena.example"), ("localhost:8000/", "http://localhost:8000")],
)
def test_only_a_local_site_is_taken_to_be_plain_http(typed, address):
    assert site_address(typed) == address
