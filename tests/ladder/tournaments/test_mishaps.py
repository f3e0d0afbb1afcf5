"""Withdrawals, aborted matches, people who don't turn up, and cancelling."""

import pytest

from ladder.accounts.models import Account
from ladder.administration import moderation
from ladder.matches.models import Match
from ladder.play import actions, tables
from ladder.refusals import Refusal
from ladder.tasks.matches import settle_match
from ladder.tournaments import entering, exports, organising
from ladder.tournaments.models import Pairing
from tests.ladder import make
from tests.ladder.play.table_helpers import let_time_pass
from tests.ladder.tournaments import holding
from tests.ladder.tournaments.holding import bots, fresh, in_minutes, started, tick, under_way

pytestmark = pytest.mark.usefixtures("worker")


def withdraw(tournament, bot):
    entering.leave(tournament, bot.name, bot.owner)


def let_the_wait_pass(match):
    let_time_pass(match.table, minutes=11)
    settle_match(match.pk)


def test_in_a_round_robin_results_stand_and_the_rest_are_walkovers():
    players = bots(4)
    tournament = started("round-robin", players)
    for match in under_way(tournament):
        holding.win_by_seed(match)
    withdraw(tournament, players[0])
    assert holding.play_out(tournament).winner.pk == players[1].pk
    assert holding.scores(tournament) == [1, 3, 2, 0]
    assert tournament.pairings.filter(decided_by="walkover").count() == 2
    assert Match.objects.filter(status="aborted").count() == 1


def test_in_a_swiss_one_who_has_left_is_not_paired_again():
    players = bots(4)
    tournament = started("swiss", players)
    entering.leave(tournament, players[0].name, tournament.organiser)
    holding.play_out(tournament)
    assert tournament.entrants.get(seed=1).absence == "removed"
    assert [pairing.pair for pairing in tournament.pairings.filter(round=2)] == [(2, 3), (4, None)]


def test_a_match_that_has_just_been_won_counts_though_its_winner_then_leaves():
    players = bots(4)
    tournament = started("knockout", players)
    holding.win(under_way(tournament)[0], players[0], settle=False)
    withdraw(tournament, players[0])
    assert holding.play_out(tournament).winner.pk == players[1].pk
    assert [p.decided_by for p in tournament.pairings.all()] == ["play", "play", "walkover"]


def test_there_is_no_winner_if_all_have_left():
    players = bots(2)
    tournament = started("knockout", players)
    tournament.entrants.update(absence="withdrew")
    holding.break_down(*under_way(tournament))
    assert (fresh(tournament).phase, fresh(tournament).winner) == ("finished", None)


def test_an_aborted_match_waits_for_the_organiser_who_can_replay_it():
    players = bots(2)
    tournament = started("knockout", players)
    [aborted] = under_way(tournament)
    pairing = holding.break_down(aborted)
    assert (pairing.stage, under_way(tick(tournament))) == ("held", [])

    organising.replay(pairing)
    with pytest.raises(Refusal, match="No aborted match"):
        organising.replay(pairing)
    [again] = under_way(tick(tournament))
    assert holding.players_in(again) == holding.players_in(aborted)
    assert again.seed != aborted.seed
    assert holding.break_down(again).stage == "held"
    organising.replay(pairing)
    holding.win(*under_way(tick(tournament)), players[1])
    assert fresh(tournament).winner.pk == players[1].pk


@pytest.mark.parametrize(("slug", "decided_by"), [("knockout", "seed"), ("swiss", "void")])
@pytest.mark.parametrize("by_the_organiser", [True, False])
def test_an_aborted_match_that_is_not_replayed_stands(slug, decided_by, by_the_organiser):
    tournament = started(slug, bots(2))
    pairing = holding.break_down(*under_way(tournament))
    if by_the_organiser:
        organising.let_stand(pairing)
    else:
        Pairing.objects.update(held_until=in_minutes(0))
    assert tick(tournament).phase == "finished"
    assert (tournament.pairings.get().decided_by, holding.scores(tournament)) == (
        decided_by,
        [0, 0],
    )


def test_cancelling_calls_off_every_match_and_keeps_the_results():
    tournament = started("round-robin", [make.person(), *bots(5)])
    holding.win_by_seed(under_way(tournament)[-1])
    Match.objects.unfinished().exclude(queue="").update(status="running", attempt=1, worker="w")
    organising.cancel(tournament)
    for match in Match.objects.all():
        settle_match(match.pk)
    tournament = tick(tournament)
    assert (tournament.phase, tournament.winner, under_way(tournament)) == ("cancelled", None, [])
    assert sum(holding.scores(tournament)) == 1
    with pytest.raises(Refusal, match="is cancelled"):
        organising.cancel(tournament)


def test_people_play_at_tables_on_the_tournaments_terms():
    ada, bot = make.person("ada"), make.bot()
    tournament = started("knockout", [ada, bot], best_of=3, stop_calls=True)
    for seat in (0, 1):
        [match] = under_way(tournament)
        assert (holding.players_in(match)[seat], match.stop_calls) == (ada.pk, True)
        assert match.seats.get(player=bot).version == bot.current
        tables.arrive(match.table, ada)
        actions.resign(match.table, ada)
        settle_match(match.pk)
    assert fresh(tournament).winner.pk == bot.pk


def test_a_person_who_does_not_turn_up_loses():
    ada, bob = make.person("ada"), make.person("bob")
    tournament = started("knockout", [ada, bob])
    [match] = under_way(tournament)
    tables.arrive(match.table, bob)
    let_the_wait_pass(match)
    assert fresh(tournament).winner.pk == bob.pk
    assert tournament.pairings.get().decided_by == "walkover"
    heading, *rows = exports.standings_rows(fresh(tournament))
    assert [row[heading.index("forfeits")] for row in rows] == [0, 1]
    page = make.browser().get(match.get_absolute_url(), follow=True).text
    assert "bob won: ada didn’t come to the table." in page


def test_if_neither_turns_up_the_organiser_can_open_another_table():
    tournament = started("swiss", [make.person("ada"), make.person("bob")])
    let_the_wait_pass(*under_way(tournament))
    organising.replay(tournament.pairings.get(stage="held"))
    [again] = under_way(tournament)
    assert again.table.deadline > in_minutes(5)


def test_withdrawing_closes_ones_table():
    ada, bob = make.person("ada"), make.person("bob")
    tournament = started("knockout", [ada, bob])
    entering.leave(tournament, "ada", ada)
    assert (Match.objects.get().status, fresh(tournament).winner.pk) == ("aborted", bob.pk)


def test_a_bot_that_the_operator_benches_is_out_whichever_version_it_pinned():
    players = holding.bots(4)
    tournament = holding.started("swiss", players)
    make.version(players[0])
    moderation.bench(players[0])
    assert holding.tick(tournament).entrants.get(player=players[0]).absence == "unable"


def test_a_table_names_its_tournament_and_leads_back():
    ada = make.person("ada")
    tournament = started("knockout", [ada, make.person("bob")])
    [match] = under_way(tournament)
    page = make.browser(ada).get(match.table.get_absolute_url()).text
    heading = " ".join(page.partition("<h1>")[2].partition("</h1>")[0].split())
    assert f'<a href="{tournament.get_absolute_url()}">The Open</a> · Final' in heading
    assert "casual" not in heading


def test_rounds_to_come_mark_one_who_has_left():
    players = bots(4)
    tournament = started("round-robin", players)
    withdraw(tournament, players[0])
    page = make.browser().get(f"{tournament.get_absolute_url()}rounds/3/").text
    assert (page.count(">withdrew<"), page.count(">won’t be played<")) == (1, 1)


def test_a_bracket_marks_one_who_has_left_and_nobody_is_in_once_it_is_cancelled():
    players = bots(3)
    tournament = started("knockout", players)
    withdraw(tournament, players[0])
    page = make.browser().get(tournament.get_absolute_url()).text
    assert ('class="left">withdrew<' in page, page.count(">in</td>")) == (True, 2)
    organising.cancel(tournament)
    assert ">in</td>" not in make.browser().get(tournament.get_absolute_url()).text


def test_a_closed_account_is_taken_off_the_list_before_the_start():
    ada, bot = make.person("ada"), make.bot()
    tournament = holding.entered("swiss", [ada, bot, make.person("bob")])
    Account.objects.filter(pk__in=[ada.pk, bot.owner_id]).update(is_active=False)
    assert [str(entrant) for entrant in tick(tournament).entrants.present()] == ["bob"]


def test_the_settings_no_longer_open_after_the_start():
    tournament = holding.play_out(started("swiss", bots(2)))
    page = make.browser(tournament.organiser).get(
        f"{tournament.get_absolute_url()}settings/", follow=True
    )
    assert "is finished, so nothing in it can change" in page.text
    assert 'name="wait_minutes"' not in page.text


def test_the_organisers_page_reloads_in_a_new_phase():
    tournament = holding.entered("swiss", bots(2))
    browser = make.browser(tournament.organiser)
    poll = f"{tournament.get_absolute_url()}organise/?seen=upcoming"
    assert "HX-Refresh" not in browser.get(poll, headers={"HX-Request": "true"})
    organising.start_now(tournament)
    assert "HX-Refresh" in browser.get(poll, headers={"HX-Request": "true"})
