import pytest

from ladder.administration import moderation
from ladder.ratings import rollover
from ladder.refusals import Refusal
from ladder.seasons import entries
from ladder.seasons.models import Ladder
from ladder.tournaments import organising
from tests.ladder import make
from tests.ladder.classroom import announced, marks, pupil

API = "/api/v1/ladders/4b/"


@pytest.fixture
def ladder():
    return make.ladder("4b", owner=make.person(), admits="bots", by_invitation=True, season_days=7)


def test_a_ladder_with_no_matches_can_be_deleted_by_its_owner(ladder):
    bot, teacher = make.bot(owner=pupil(ladder, "ada"), on=ladder), make.api(ladder.owner)
    rollover.end_season(ladder.season)
    tournament = announced(ladder)
    assert make.api(bot.owner).delete(API).status_code == 403
    assert "cancel it first" in teacher.delete(API).text
    organising.cancel(tournament)
    make.browser(ladder.owner).post("/ladders/4b/delete/")
    assert not Ladder.objects.exists()
    for page in (bot.get_absolute_url(), tournament.get_absolute_url()):
        assert make.browser().get(page).status_code == 200


def test_one_with_matches_is_archived_as_it_stands_and_can_come_back(ladder, settings, wait):
    settings.ARENA_LADDERS_PER_ACCOUNT = 1
    adas, bens = (make.bot(owner=pupil(ladder, name), on=ladder) for name in ("ada", "ben"))
    make.rated_match(ladder, adas, bens)
    teacher, before = make.api(ladder.owner), marks(ladder)
    assert "Archive it instead" in teacher.delete(API).text
    assert "Archive it" in make.browser(ladder.owner).get("/ladders/4b/settings/").text
    make.browser(ladder.owner).post("/ladders/4b/archive/")

    wait(days=8)
    rollover.end_due_seasons()
    make.version(adas)
    ladder.refresh_from_db()
    moderation.pause(ladder, False)
    assert marks(ladder) == before
    assert teacher.get(API).json()["paused"]
    assert ladder not in entries.ladders_to_offer(adas.owner)
    assert "is archived" in teacher.patch(API, {"paused": False}).text
    for attempt in (lambda: make.bot(owner=adas.owner, on=ladder), lambda: announced(ladder)):
        with pytest.raises(Refusal, match="is archived"):
            attempt()

    next_year = make.ladder("5b", owner=ladder.owner)
    assert "at most 1 ladders" in teacher.delete(API + "archive/").text
    assert teacher.delete(f"/api/v1/ladders/{next_year.slug}/").status_code == 204
    assert "Take part" in make.browser(ladder.owner).post("/ladders/4b/restore/", follow=True).text
    assert not teacher.get(API).json()["paused"]
    assert ladder.season.ends_at
