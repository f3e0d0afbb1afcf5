from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from bots.trial import Verdict
from ladder.matches.models import Seat
from ladder.pairing.scheduling import pair_entrants
from ladder.ratings import challenges
from ladder.refusals import Refusal
from ladder.seasons import entries, standings
from ladder.submissions import lifecycle, trials, uploads
from ladder.submissions.models import Bot, Promotion
from ladder.tournaments import organising
from tests.ladder import make
from tests.ladder.classroom import announced, marks, pupil


@pytest.fixture
def ladder():
    terms = {"admits": "bots", "upload_deadline": timezone.now() + timedelta(hours=1)}
    return make.ladder("4b", owner=make.person("teacher"), by_invitation=True, **terms)


def send(account, url, **fields):
    file = SimpleUploadedFile("bot.py", make.FIRST_LEGAL.encode())
    response = make.api(account).post(url, {"file": file, **fields}, format="multipart")
    assert response.status_code == 201


def test_only_what_was_sent_in_time_plays_and_is_marked(ladder, wait):
    ada, ben = (make.bot(f"{name}s", pupil(ladder, name), on=ladder) for name in ("ada", "ben"))
    in_time, at_the_last_second = make.version(ada), uploads.add_version(ben, make.package())
    wait(hours=2)
    trials.store_verdict(at_the_last_second, Verdict(passed=True))
    ben.refresh_from_db()
    make.version(ada)
    make.bot("cys", pupil(ladder, "cy"), on=ladder)
    assert [(row["version"], row["status"]) for row in marks(ladder).values()] == [
        ("2", "ready"),
        ("2", "ready"),
        ("", "sent too late"),
    ]
    assert {entry.player.name for entry in standings.listed_entries(ladder)} == {"adas", "bens"}
    assert "so version 2 plays here" in make.browser().get(ada.get_absolute_url()).text
    assert make.api().get("/api/v1/ladders/4b/entries/adas/").json()["version"] == 2

    make.worker()
    pair_entrants()
    counted = {in_time.pk, at_the_last_second.pk}
    assert set(Seat.objects.values_list("version", flat=True)) == counted
    with pytest.raises(Refusal, match="adas v3 was sent after the deadline"):
        challenges.challenge_bot(ben.owner, ladder, ben, Bot.objects.get(pk=ada.pk), rated=True)
    tournament = announced(ladder)
    organising.start_now(tournament)
    assert set(tournament.entrants.values_list("version", flat=True)) == counted

    make.api(ladder.owner).patch("/api/v1/ladders/4b/", {"upload_deadline": timezone.now()})
    assert [row["version"] for row in marks(ladder).values()] == ["3", "2", "1"]


def test_the_version_that_played_counts_and_not_the_newest(ladder, wait):
    bot = make.bot(owner=pupil(ladder, "ada"), on=ladder)
    first = bot.current
    make.version(bot)
    lifecycle.roll_back(first)
    candidate = uploads.add_version(bot, make.package(), Promotion.BY_HAND)
    trials.store_verdict(candidate, Verdict(passed=True))
    wait(hours=2)
    make.version(bot)
    assert marks(ladder)["ada"]["version"] == "1"


def test_house_bots_are_never_late(prepared):
    ladder = make.ladder(upload_deadline=timezone.now() - timedelta(days=1))
    assert standings.listed_entries(ladder).count() == Bot.objects.filter(owner=None).count()


def test_a_deadline_cannot_hold_a_remote_bot(ladder):
    answer = make.api(ladder.owner).patch("/api/v1/ladders/4b/", {"admits_remote": True})
    assert "no deadline would hold it" in answer.text


def test_a_members_bot_joins_by_being_sent_unless_it_has_left(ladder):
    older = make.bot("older", make.person("ada"))
    ada, mixed = pupil(ladder, "ada"), make.ladder(owner=ladder.owner)
    entries.invite(mixed, ["ada"])
    send(ada, "/api/v1/bots/", name="by-api")
    form = {"name": "by-page", "language": "python", "code": make.FIRST_LEGAL}
    make.browser(ada).post("/submit/", form)
    send(ada, "/api/v1/bots/older/versions/")
    send(make.person(), "/api/v1/bots/", name="strangers")
    send(ladder.owner, "/api/v1/bots/", name="teachers")
    assert {entry.player.name for entry in ladder.entries.all()} == {"by-api", "by-page", "older"}
    assert not mixed.entries.exists()
    entries.leave_ladder(ladder, "older", ada)
    send(ada, "/api/v1/bots/older/versions/")
    assert older.entries.get().has_left
