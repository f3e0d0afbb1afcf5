import csv
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.utils import timezone

from ladder.seasons import entries, source_download
from ladder.seasons.models import Ladder
from tests.ladder import make
from tests.ladder.classroom import fail, pupil, unready_bot

URL = "/ladders/4b/source.zip"


@pytest.fixture
def ladder():
    terms = {"admits": "bots", "by_invitation": True, "collects_source": True}
    return make.ladder("4b", owner=make.person("teacher"), **terms)


def download(client, url=URL):
    files = ZipFile(BytesIO(b"".join(client.get(url).streaming_content)))
    return {name: files.read(name).decode("utf-8-sig") for name in files.namelist()}


def notes(files):
    return {r["account"]: r["note"] for r in csv.DictReader(files["contents.csv"].splitlines())}


def test_the_owner_gets_what_counts_from_those_who_were_told(ladder):
    invitation = make.browser().get(ladder.get_invitation_url())
    assert "teacher can download the source" in invitation.text
    told = {"was_told_of_source": invitation.context["form"]["was_told_of_source"].value()}
    adas = make.bot("adas", pupil(ladder, "ada", **told), make.FIRST_LEGAL, on=ladder)
    make.bot("private", adas.owner)
    fail(unready_bot(ladder, pupil(ladder, "broken", **told)))
    pupil(ladder, "idle", **told)
    entries.invite(ladder, [make.person("by-name").name])
    make.bot(owner=make.person("by-name"), on=ladder)
    Ladder.objects.update(upload_deadline=timezone.now())
    make.version(adas)

    files = download(make.browser(ladder.owner))
    assert set(files) == {"contents.csv", "ada/adas-v1/bot.py", "broken/broken-bot-v1/bot.py"}
    assert files["ada/adas-v1/bot.py"] == make.FIRST_LEGAL
    assert notes(files) == {
        "ada": "ready",
        "broken": "failed its trial",
        "by-name": "hasn't agreed",
        "idle": "no bot",
    }
    assert download(make.api(ladder.owner), "/api/v1/ladders/4b/source/") == files
    assert make.browser(adas.owner).get(URL).status_code == 403


def test_the_promise_is_not_added_to_an_invitation_that_was_accepted(ladder):
    teacher, settings = make.api(ladder.owner), "/api/v1/ladders/4b/"
    make.bot("adas", pupil(ladder, "ada", was_told_of_source=True), on=ladder)
    teacher.patch(settings, {"collects_source": False})
    assert make.browser(ladder.owner).get(URL).status_code == 403
    bens = make.bot("bens", pupil(ladder, "ben", was_told_of_source=True), on=ladder)
    teacher.patch(settings, {"collects_source": True})
    assert set(download(make.browser(ladder.owner))) == {"contents.csv"}

    ada = make.browser(make.person("ada"))
    assert "until you agree" in ada.get("/ladders/4b/").text
    ada.post("/ladders/4b/share-source/")
    make.api(bens.owner).post(settings + "entries/", {"bot": "bens", "shares_source": True})
    assert notes(download(make.browser(ladder.owner))) == {"ada": "ready", "ben": "ready"}


def test_large_packages_stay_zipped_and_too_many_are_fetched_by_person(ladder, monkeypatch):
    ada, ben = (pupil(ladder, name, was_told_of_source=True) for name in ("ada", "ben"))
    bot, _ = make.bot("adas", ada, on=ladder), make.bot(owner=ben, on=ladder)
    monkeypatch.setattr(source_download, "MAX_PACKED_BYTES", len(bot.current.source.archive))
    monkeypatch.setattr(source_download, "MAX_UNPACKED_BYTES", 10)
    teacher = make.browser(ladder.owner)
    assert "download theirs alone" in teacher.get(URL).text
    files = ZipFile(BytesIO(b"".join(teacher.get(URL + "?account=Ada").streaming_content)))
    assert files.namelist() == ["contents.csv", "ada/adas-v1/package.zip"]
