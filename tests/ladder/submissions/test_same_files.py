"""Files that a bot already has are no new version."""

import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from bots.trial import Verdict
from ladder.refusals import Refusal, TryLater
from ladder.submissions import lifecycle, trials, uploads
from ladder.submissions.models import Bot, Version
from ladder.submissions.trials import TrialRunner
from ladder.workers import leases
from tests.ladder import make

GOOD, BAD = make.FIRST_LEGAL, "1 / 0\n"


@pytest.fixture
def bot():
    return make.bot("ant", source=GOOD)


def send(bot, source):
    return uploads.add_version(bot, make.package(source))


def fail(version):
    trials.store_verdict(leases.claim(Version.objects.all(), version.pk, "worker"), trials.GAVE_UP)


def test_the_version_plays_again_and_carries_on_with_its_k(bot):
    ladder = make.ladder()
    first, rival = bot.current, make.bot(on=ladder)
    ladder.entries.create(player=bot)
    make.rated_match(ladder, bot, rival)
    make.version(bot)
    make.rated_match(ladder, bot, rival)
    assert send(bot, GOOD) == first
    bot.refresh_from_db()
    make.rated_match(ladder, bot, rival)
    assert (bot.current, bot.versions.count()) == (first, 2)
    assert ladder.entries.get(player=bot).version_matches == 2


def test_the_api_answers_as_the_released_command_line_expects_after_a_failed_version(bot):
    fail(send(bot, BAD))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("folder/bot.py", GOOD)
    api, file = make.api(bot.owner), SimpleUploadedFile("bot.zip", packed.getvalue())
    answer = api.post("/api/v1/bots/ant/versions/", {"file": file}, "multipart")
    assert (answer.status_code, answer.json()["number"]) == (201, 1)
    shown = api.get("/api/v1/bots/ant/").json()
    assert (shown["version"], shown["status"], shown["playing"]) == (1, "ready", 1)


def test_the_page_says_which_version_it_was(bot):
    browser = make.browser(bot.owner)
    for expected in (False, True):
        page = browser.post("/bots/ant/upload/", {"code": "2"}, follow=True).text
        assert ("These are the files of version 2," in page) == expected


def test_a_trial_under_way_is_not_queued_twice(bot, sent, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        assert send(bot, BAD) == send(bot, BAD)
    assert len(sent) == 1


def test_the_files_sent_last_play_whichever_trial_ends_last(bot):
    second = send(bot, BAD)
    first = send(bot, GOOD)
    trials.store_verdict(second, Verdict(passed=True))
    assert Bot.objects.get().current == first


def test_a_failed_version_has_its_trial_again_within_the_daily_limit(bot, settings):
    fail(version := send(bot, "# it works\n" + GOOD))
    assert send(bot, "# it works\n" + GOOD).status == "checking"
    TrialRunner().run(version.pk)
    assert Bot.objects.get().current == version
    fail(send(bot, BAD))
    settings.ARENA_UPLOADS_PER_DAY = 0
    with pytest.raises(TryLater):
        send(bot, BAD)


def test_of_an_earlier_releases_copies_the_one_that_plays_is_chosen(bot):
    first = bot.current
    Version.objects.create(bot=bot, number=2, source=first.source, status="ready")
    assert send(bot, GOOD) == first


def test_an_upload_sees_that_the_bot_has_just_been_retired(bot):
    lifecycle.set_state(Bot.objects.get(), "retired")
    with pytest.raises(Refusal, match="retired"):
        send(bot, BAD)
