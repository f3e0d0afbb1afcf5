"""Hashing, zipping and analysing hold no lock and no connection."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth import hashers
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from bots.packages import Package, archives
from bots.record import to_json
from ladder.http.slow_work import slow_work
from ladder.matches import records
from ladder.replays import viewer_data
from tests.ladder import make

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def watch(monkeypatch, settings):
    """Note, at each call of a function, whether the database has been used since it was let go."""
    settings.PASSWORD_HASHERS = ["ladder.accounts.passwords.PasswordHasher"]
    monkeypatch.setattr(hashers.PBKDF2PasswordHasher, "iterations", 1)
    held, calls = [], []
    close = connection.close  # which does nothing to a database in memory
    monkeypatch.setattr(connection, "close", lambda: (held.clear(), close()))

    def watch(owner, name):
        slow = getattr(owner, name)

        def watched(*args, **options):
            calls.append("held" if held or connection.in_atomic_block else "free")
            return slow(*args, **options)

        monkeypatch.setattr(owner, name, watched)
        return calls

    with connection.execute_wrapper(lambda run, *query: (held.append(query), run(*query))[1]):
        yield watch


def test_passwords_are_hashed_away_from_the_database(watch):
    calls, browser = watch(hashers, "pbkdf2"), make.browser()
    browser.post("/sign-up/", {"name": "ada", "password": make.PASSWORD})
    new = dict.fromkeys(["new_password1", "new_password2"], "another long password")
    browser.post("/account/password/", {"old_password": make.PASSWORD, **new})
    signing_in = {"username": "ada", "password": new["new_password1"]}
    assert make.browser().post("/sign-in/", signing_in).status_code == 302
    assert calls == ["free"] * 4


def test_uploads_are_unpacked_and_zipped_away_from_the_database(watch):
    owner = make.person()
    browser, api = make.browser(owner), make.api(owner)
    watch(archives, "unpack")
    watch(archives, "unpack_stored")
    calls = watch(Package, "to_zip")
    api.post(
        "/api/v1/bots/", {"name": "ant", "file": SimpleUploadedFile("a.py", b"1")}, "multipart"
    )
    api.post("/api/v1/bots/ant/versions/", {"file": SimpleUploadedFile("a.py", b"2")}, "multipart")
    browser.post("/bots/ant/upload/", {"code": "3"})
    assert browser.get("/bots/ant/versions/3/").status_code == 200
    assert calls == ["free"] * 7


def test_replays_are_analysed_away_from_the_database(watch):
    ladder, browser = make.ladder(), make.browser(make.person())
    match = make.rated_match(ladder, make.bot(on=ladder), make.bot(on=ladder))
    referee = records.new_referee(match)
    referee.resign(0)
    calls = watch(viewer_data, "turning_points")
    browser.get(f"/matches/{match.pk}/rounds/1/?review")
    file = SimpleUploadedFile("match.json", to_json(referee.record()))
    browser.post("/replay/rounds/1/", {"record": file})
    assert calls == ["free"] * 2


def test_one_kind_runs_once_a_core_and_holds_up_no_other_kind():
    cores, started, may_end = os.cpu_count(), threading.Semaphore(0), threading.Event()

    def work(kind):
        with slow_work(kind):
            started.release()
            may_end.wait(60)

    with ThreadPoolExecutor(cores + 2) as threads:
        for kind in ["passwords"] * (cores + 1) + ["archives"]:
            threads.submit(work, kind)
        assert all(started.acquire(timeout=60) for _ in range(cores + 1))
        is_last_waiting = not started.acquire(timeout=0.2)
        may_end.set()
    assert is_last_waiting
    assert started.acquire(blocking=False)
