"""A setting that is wrong is named, with what it may be."""

import os
import runpy
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured

import ladder.settings
from ladder import manage
from ladder.ops import checks

FREE_TEXT = {
    "ARENA_DATA",
    "ARENA_EMAIL_FROM",
    "ARENA_HOSTS",
    "ARENA_HOUSE_BOTS_LEFT_OUT",
    "ARENA_METRICS_TOKEN",
    "ARENA_SECRET_KEY",
}
CHECKED = sorted(ladder.settings.env.names_read - FREE_TEXT)


@pytest.fixture
def read(monkeypatch, tmp_path):
    def settings_from(**variables):
        with monkeypatch.context() as patch:
            patch.setattr(os, "environ", {"ARENA_DATA": str(tmp_path), **variables})
            found = runpy.run_path(ladder.settings.__file__)
        return {name: value for name, value in found.items() if name.isupper()}

    return settings_from


@pytest.mark.parametrize("value", ["lots", "-1", "nan", "9" * 30])
def test_every_setting_refuses_nonsense_by_name(read, value):
    for name in CHECKED:
        with pytest.raises(ImproperlyConfigured, match=f"^{name} .*must be"):
            read(**{name: value})


def test_an_empty_setting_is_an_unset_one(read):
    assert read(**dict.fromkeys(CHECKED, "")) == read()


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("ARENA_CEILINGS", "memory=2048", "The names are memory_mb, "),
        ("ARENA_CEILINGS", "memory_mb=2GB", "NAME=NUMBER"),
        ("ARENA_LEASE_SECONDS", "0", "from 1 to"),
        ("ARENA_SANDBOX", "false", "one of on, off"),
        ("ARENA_URL", "arena.example.org", "starting with https://"),
        ("ARENA_URL", "https://example.org/arena", "no path"),
        ("DATABASE_URL", "mysql://arena:sesame@db/arena", "starting with postgres://"),
        ("DATABASE_URL", "postgres://arena:sesame/2@db/arena", "%2F"),
        ("REDIS_URL", "redis://:sesame#2@redis/0", "%23"),
    ],
)
def test_a_likely_mistake_gets_advice_that_repeats_no_password(read, name, value, advice):
    with pytest.raises(ImproperlyConfigured, match=advice) as refusal:
        read(**{name: value})
    assert "sesame" not in str(refusal.value)


def test_sound_settings_are_taken_as_they_are_written(read):
    found = read(
        ARENA_CEILINGS="memory_mb=2048, cpu_seconds=30",
        ARENA_HOSTS="web, arena.lan",
        ARENA_LOG_FORMAT="JSON",
        ARENA_SECRET_KEY="$tarts-with-a-dollar",
        ARENA_URL="https://arena.example.org/",
        DATABASE_URL="postgresql://arena:a%2Fb@db:5433/arena?sslmode=require",
    )
    assert (found["ARENA_CEILINGS"]["cpu_seconds"], found["ARENA_CEILINGS"]["increment"]) == (
        30,
        0.05,
    )
    assert found["ALLOWED_HOSTS"][-3:] == ["web", "arena.lan", "arena.example.org"]
    assert found["SECRET_KEY"] == "$tarts-with-a-dollar"
    assert found["DATABASES"]["default"]["PASSWORD"] == "a/b"


@pytest.mark.parametrize(
    ("variables", "warning"),
    [
        ({"ARENA_EAGER_MATCH": "3"}, "The nearest is ARENA_EAGER_MATCHES."),
        ({"ARENA_HOUSE_BOTS_LEFT_OUT": "house:expert"}, "isn't one of random, "),
        ({"ARENA_CEILINGS": "memory_mb=2"}, "memory_mb under 128"),
        ({"DATABASE_URL": "postgres://db/arena"}, "REDIS_URL isn't"),
        ({"ARENA_URL": "https://a.example"}, "EMAIL_URL isn't set"),
        ({"ARENA_URL": "http://a", "ARENA_DEBUG": "on", "EMAIL_URL": "smtp://a"}, "Turn it off"),
    ],
)
def test_what_is_probably_a_mistake_gets_a_warning(read, settings, variables, warning):
    for given, expected in [({"ARENA_LISTEN": "127.0.0.1:80"}, []), (variables, [True])]:
        for name, value in read(**given).items():
            if name.startswith("ARENA_") or name in ("DATABASE_URL", "DEBUG", "EMAIL_BACKEND"):
                setattr(settings, name, value)
        assert [warning in each for each in checks.settings_warnings()] == expected


def test_the_command_line_gives_a_refusal_in_one_line(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["crapette-site", "up"])
    monkeypatch.delitem(sys.modules, "ladder.settings")
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "ladder.settings")
    monkeypatch.setenv("ARENA_LOG_DAYS", "a week")
    with pytest.raises(SystemExit, match=r"^ARENA_LOG_DAYS is 'a week', and must be a whole"):
        manage.main()
