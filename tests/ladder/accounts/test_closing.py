"""What becomes of the ladders and tournaments of an account that is deleted or banned."""

from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from ladder.accounts.models import Account
from ladder.administration.account_deletion import delete_account
from ladder.administration.moderation import ban, lift_ban
from ladder.pairing import scheduling
from ladder.ratings import rollover
from ladder.seasons import entries
from ladder.seasons.models import Ladder
from ladder.tournaments.models import Tournament
from tests.ladder import make

closing = pytest.mark.parametrize("close", [ban, delete_account])


@pytest.fixture
def club():
    make.worker()
    return make.ladder("club", owner=make.person(), season_days=30)


@closing
def test_the_ladder_keeps_its_standings_and_takes_nothing_new(club, close, wait):
    first, second = make.bot(on=club), make.bot(on=club)
    under_way = make.ladder_match(club, first, second)
    close(club.owner)
    make.end(under_way)
    wait(days=40)
    rollover.end_due_seasons()
    assert (club.season.number, club.entries.get(player=first).rating) == (1, 1626)

    member = make.browser(first.owner)
    page = member.get("/ladders/club/").text
    assert all(text in page for text in ("closed with its owner", first.name, second.name))
    assert "Take part" not in page
    assert ">closed<" in member.get("/ladders/").text
    assert "closed with its owner" in make.browser().get(club.get_invitation_url()).text
    late = make.bot()
    joining = make.api(late.owner).post("/api/v1/ladders/club/entries/", {"bot": late.name})
    assert joining.json()["code"] == "ladder-closed"
    assert club not in entries.ladders_to_offer(first.owner)


@closing
def test_nobody_is_paired_and_the_operator_cannot_resume_it(club, close):
    make.bot(on=club), make.bot(on=club)
    close(club.owner)
    operator = make.browser(Account.objects.create_superuser("root", make.PASSWORD))
    form = {"action": "resume", "_selected_action": club.pk}
    assert "stay paused" in operator.post("/admin/seasons/ladder/", form, follow=True).text
    scheduling.pair_entrants()
    assert not club.matches.exists()


def test_other_ladders_are_still_offered(club):
    default = make.ladder()
    ban(make.person())
    assert list(entries.ladders_to_offer(club.owner)) == [club, default]


@closing
def test_only_its_own_tournaments_that_have_not_started_are_cancelled(club, close):
    terms = {"name": "Cup", "format": "swiss", "ladder": club}
    Tournament.objects.create(organiser=club.owner, **terms)
    Tournament.objects.create(organiser=club.owner, phase="running", **terms)
    Tournament.objects.create(organiser=make.person(), **terms)
    close(club.owner)
    phases = Tournament.objects.order_by("pk").values_list("phase", flat=True)
    assert list(phases) == ["cancelled", "running", "upcoming"]


def test_after_a_ban_is_lifted_the_owner_resumes_it_with_its_members(club, wait):
    make.bot(on=club), make.bot(on=club)
    ban(club.owner)
    lift_ban(club.owner)
    assert club.season.ends_at.date() == (timezone.now() + timedelta(days=30)).date()
    make.api(club.owner).patch("/api/v1/ladders/club/", {"paused": False})
    make.worker()
    scheduling.pair_entrants()
    assert club.matches.exists()


def test_upgrading_stops_the_ladders_of_accounts_closed_earlier(club):
    make.ladder(season_days=30), make.ladder(owner=make.person(), season_days=30)
    Account.objects.filter(pk=club.owner_id).update(is_active=False)
    migration = import_module("ladder.seasons.migrations.0004_stop_closed_ladders")
    migration.stop_closed_ladders(apps, SimpleNamespace(connection=connection))
    assert [(each.paused, not each.season.ends_at) for each in Ladder.objects.order_by("pk")] == [
        (True, True),
        (False, False),
        (False, False),
    ]
