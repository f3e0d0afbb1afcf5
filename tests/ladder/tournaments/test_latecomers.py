"""Latecomers to a Swiss, and remote bots."""

import pytest
from django.utils import timezone

from ladder.play import tables
from ladder.play.remote_bot_events import Inbox
from ladder.refusals import Refusal
from ladder.submissions import remote, uploads
from ladder.submissions.models import Bot
from ladder.tournaments import entering
from tests.ladder import make
from tests.ladder.play.table_helpers import state
from tests.ladder.tournaments import holding
from tests.ladder.tournaments.holding import bots, fresh, started, under_way

pytestmark = pytest.mark.usefixtures("worker")


def admit(tournament, player):
    entering.enter(tournament, [player.name], tournament.organiser)
    return tournament.entrants.get(player=player)


def test_a_latecomer_plays_from_the_next_round_and_does_not_get_its_bye():
    tournament, late = started("swiss", bots(6)), make.bot("late")
    url = f"/tournaments/{tournament.pk}/organise/"
    browser = make.browser(tournament.organiser)
    assert "Admit a latecomer" in browser.get(url).text
    assert browser.post(url, {"names": "late"}).status_code == 302
    entrant = tournament.entrants.get(player=late)
    assert (entrant.seed, entrant.version) == (7, late.current)
    assert "late" in browser.get(tournament.get_absolute_url()).text

    assert holding.play_out(tournament).rounds == 3
    own = [pairing for pairing in tournament.pairings.all() if 7 in pairing.pair]
    assert [pairing.round for pairing in own] == [2, 3]
    assert own[0].decided_by == "play"


def test_only_the_organiser_admits_one_and_only_while_a_swiss_has_a_round_to_come():
    late, olga = make.bot(), make.person("olga")
    with pytest.raises(Refusal, match="has started"):
        entering.enter(started("swiss", bots(4), organiser=olga), [late.name], late.owner)
    for slug, size in [("swiss", 2), ("knockout", 4), ("round-robin", 4)]:
        with pytest.raises(Refusal, match="has started"):
            admit(started(slug, bots(size), organiser=olga), late)


def test_a_latecomer_needs_a_version_that_is_ready():
    tournament = started("swiss", bots(4))
    late = uploads.save_new_bot(Bot(owner=make.person(), name="late"))
    with pytest.raises(Refusal, match="late has no version that is ready"):
        admit(tournament, late)
    assert tournament.entrants.count() == 4


def test_one_who_left_can_be_admitted_again_with_their_results():
    players = bots(4)
    tournament = started("swiss", players, swiss_rounds=3)
    for match in under_way(tournament):
        holding.win_by_seed(match)
    entering.leave(tournament, players[0].name, players[0].owner)
    assert admit(tournament, players[0]).seed == 1
    holding.play_out(tournament)
    assert holding.scores(tournament)[0] == 2


@pytest.fixture
def far():
    return remote.create_remote_bot(make.person(), "far")


def test_a_remote_bot_needs_the_organisers_leave(far):
    with pytest.raises(Refusal, match="doesn't allow remote bots"):
        holding.entered("swiss", [far])


def test_a_remote_bot_is_called_to_its_table(far):
    tournament = started("knockout", [far, make.bot()], admits_remote=True, stop_calls=True)
    [match] = under_way(tournament)
    assert not match.stop_calls
    make.api(far.owner)
    [event] = Inbox(far, far.owner.tokens.first()).new_events()
    assert (event["type"], event["table"]) == ("table", match.pk)
    tables.arrive(match.table, far)
    assert state(match.table)["status"] == "playing"
    assert "remote" in make.browser().get(fresh(tournament).get_absolute_url()).text


def test_a_remote_bot_that_has_disconnected_starts_no_clock(far):
    ada = make.person("ada")
    [match] = under_way(started("knockout", [far, ada], admits_remote=True))
    tables.arrive(match.table, far)
    tables.arrive(match.table, ada)
    assert state(match.table)["status"] == "waiting"
    Bot.objects.filter(pk=far.pk).update(seen_at=timezone.now())
    tables.arrive(match.table, far)
    assert state(match.table)["status"] == "playing"


@pytest.mark.parametrize("admits_remote", [True, False])
def test_the_form_takes_remote_bots_from_the_ladder_and_the_api_does_not(admits_remote):
    olga = make.person("olga")
    ladder = make.ladder(owner=olga, admits_remote=admits_remote)
    form = make.browser(olga).get(f"/tournaments/new/?ladder={ladder.slug}").context["form"]
    assert form["admits_remote"].value() is admits_remote
    assert form.dependent_fields()["values"][ladder.pk]["admits_remote"] is admits_remote
    new = {"name": "Cup", "format": "swiss", "ladder": ladder.slug}
    assert make.api(olga).post("/api/v1/tournaments/", new).json()["admits_remote"] is False


def test_a_remote_bot_goes_through_to_the_finals(far):
    heats = holding.play_out(started("swiss", [far, make.bot()], admits_remote=True))
    new = {"name": "Finals", "format": "knockout", "follows": heats.pk}
    finals = make.api(heats.organiser).post("/api/v1/tournaments/", new).json()
    assert far.in_tournaments.filter(tournament=finals["id"]).exists()
