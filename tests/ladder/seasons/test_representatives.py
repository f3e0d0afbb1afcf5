"""Who stands for a person on People, in a tournament and on the marks sheet."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from ladder.ratings import rollover
from ladder.seasons import entries
from ladder.seasons.models import Ladder
from ladder.submissions import lifecycle
from ladder.tournaments import entering, organising
from tests.ladder import make
from tests.ladder.classroom import announced, enter_them_all, fail, marks, pupil, unready_bot
from tests.ladder.tournaments import holding


@pytest.fixture
def ladder():
    return make.ladder("4b", owner=make.person("teacher"), by_invitation=True)


def in_person(ladder, name):
    return entries.join_ladder(ladder, pupil(ladder, name)).player


def played(tournament):
    organising.start_now(tournament)
    return holding.play_out(tournament)


def test_a_bot_that_has_lost_still_stands_for_its_owner(ladder):
    ada = in_person(ladder, "ada")
    best = make.bot("best", ada, on=ladder)
    make.rated_match(ladder, make.bot("bens", pupil(ladder, "ben"), on=ladder), best)
    make.bot("unplayed", ada, on=ladder)
    assert marks(ladder)["ada"]["bot"] == "best"
    assert enter_them_all(announced(ladder)) == {"best", "bens"}
    assert enter_them_all(announced(ladder, one_each=False)) == {"best", "unplayed", "bens"}
    assert enter_them_all(announced(ladder, admits="people")) == {"ada", "ben"}
    rollover.end_season(ladder.season)
    assert marks(ladder)["ada"]["bot"] == "best"


def test_joining_in_person_hides_no_trouble_with_a_bot(ladder):
    fail(unready_bot(ladder, in_person(ladder, "broken")))
    make.bot(owner=in_person(ladder, "astray"))
    in_person(ladder, "pressed-join")
    pupil(ladder, "idle")
    player = in_person(ladder, "player")
    ladder.entries.filter(player=player).update(is_ranked=True)
    make.bot("for-another-ladder", player)
    assert {name: row["status"] for name, row in marks(ladder).items()} == {
        "broken": "failed its trial",
        "astray": "hasn't joined",
        "pressed-join": "no bot",
        "idle": "no bot",
        "player": "ready",
    }
    tournament = announced(ladder)
    assert enter_them_all(tournament) == {"pressed-join", "player"}
    assert [m.account.name for m in entering.left_out(tournament)] == ["astray", "broken", "idle"]


def test_pressing_again_replaces_a_stand_in_but_brings_back_nobody_who_is_out(ladder):
    ada, ben, cy = (in_person(ladder, name) for name in ("ada", "ben", "cy"))
    old, _ = make.bot("old", ben, on=ladder), make.bot("removed", cy, on=ladder)
    tournament = announced(ladder)
    make.bot("adas", ada, on=ladder)
    url, teacher = tournament.get_absolute_url() + "organise/", make.browser(ladder.owner)
    assert "Has sent the bot adas, but must come and play." in teacher.get(url).text
    lifecycle.set_state(old, "retired")
    make.bot("new", ben, on=ladder)
    entering.leave(tournament, "removed", ladder.owner)
    make.bot("spare", cy, on=ladder)
    assert enter_them_all(tournament) == {"adas", "new"}
    url = f"/api/v1/tournaments/{tournament.pk}/line-up/"
    lines = make.api(ladder.owner).get(url).json()["results"]
    assert [(line["name"], line["version"]) for line in lines if line["can_start"]] == [
        ("adas", 1),
        ("new", 1),
    ]
    assert make.api(ada).get(url).status_code == 403


def test_a_club_member_is_entered_after_a_month_away(wait):
    club = make.ladder(owner=make.person(), admits="people", by_invitation=True)
    pupil(club, "ada")
    wait(days=40)
    assert enter_them_all(announced(club, admits="people")) == {"ada"}


@pytest.mark.parametrize("status", ["retired", "left the ladder"])
def test_taking_a_bot_away_keeps_its_row_and_the_flag_on_its_copy(ladder, status):
    first, copy = (
        make.bot(owner=pupil(ladder, name), source=make.FIRST_LEGAL, on=ladder)
        for name in ("ada", "ben")
    )
    make.rated_match(ladder, first, copy)
    before = marks(ladder)
    if status == "retired":
        lifecycle.set_state(first, "retired")
    else:
        entries.leave_ladder(ladder, first.name, first.owner)
    assert marks(ladder) == before | {"ada": before["ada"] | {"status": status}}
    make.bot(owner=first.owner, on=ladder)
    assert [row["same_source"] for row in marks(ladder).values()] == ["0", "1"]


def test_the_sheet_names_who_played_and_numbers_a_repeated_title(ladder):
    make.worker()
    for name in ("ada", "ben"):
        make.bot(f"{name}s", pupil(ladder, name), on=ladder)
    for title in ("Cup", "cup", "Cup"):
        played(announced(ladder, name=title))
    row = marks(ladder)["ada"]
    titles = ["Cup", "cup (2)", "Cup (3)"]
    assert list(row)[15:] == [
        *(f"{title}: {figure}" for title in titles for figure in ("rank", "score")),
        *(f"{title}: entrant" for title in titles),
    ]
    assert row["Cup: entrant"] == "adas v1"


def test_a_corrected_name_stays_until_the_owner_clears_it(ladder):
    pupil(ladder, "zoe", real_name="Batman")
    teacher, url = make.api(ladder.owner), "/api/v1/ladders/4b/people/"
    assert teacher.patch(url + "ZOE/", {"real_name": "Zoë Ruiz"}).json()["status"] == "no bot"
    pupil(ladder, "zoe", real_name="Batman")
    assert [row["real_name"] for row in teacher.get(url).json()["results"]] == ["Zoë Ruiz"]
    assert make.api(make.person("zoe")).patch(url + "zoe/", {"real_name": "X"}).status_code == 403
    make.browser(ladder.owner).post("/ladders/4b/people/zoe/", {"real_name": ""})
    pupil(ladder, "zoe", real_name="Zoe R")
    assert marks(ladder)["zoe"]["real_name"] == "Zoe R"


@pytest.mark.parametrize("when", ["now", "in an earlier release"])
def test_members_stay_when_an_open_ladder_becomes_one_by_invitation(when):
    club = make.ladder("club", owner=make.person())
    entries.join_ladder(club, make.person("ada"))
    make.bot("bens", make.person("ben"), on=club)
    if when == "now":
        make.api(club.owner).patch("/api/v1/ladders/club/", {"by_invitation": True})
    else:
        Ladder.objects.update(by_invitation=True)
        migration = import_module("ladder.seasons.migrations.0008_invite_members")
        migration.invite_members(apps, SimpleNamespace(connection=connection))
    club.refresh_from_db()
    assert enter_them_all(announced(club)) == {"ada", "bens"}
    assert not entries.is_open_to(club, make.person().pk)


def test_a_name_in_two_letter_cases_is_one_invitation(ladder):
    make.person("ada")
    teacher, form = make.browser(ladder.owner), {"names": "ada, ADA"}
    assert "Invited 1," in teacher.post("/ladders/4b/invited/", form, follow=True).text
    assert (
        "invited already"
        in teacher.post("/ladders/4b/invited/", {"names": "Ada"}, follow=True).text
    )
