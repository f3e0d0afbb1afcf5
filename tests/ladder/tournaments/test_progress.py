"""A tournament runs by itself, from its start to its winner."""

from unittest.mock import patch

import pytest

from ladder.administration.account_deletion import delete_account
from ladder.matches.models import Match
from ladder.ratings.models import LedgerRow
from ladder.refusals import Refusal
from ladder.submissions import lifecycle
from ladder.submissions.uploads import create_bot
from ladder.tasks.matches import settle_match
from ladder.tasks.periodic import sweep
from ladder.tournaments import entering, organising, pairings, progress
from ladder.tournaments.models import Pairing, Tournament
from tests.ladder import make
from tests.ladder.tournaments import holding
from tests.ladder.tournaments.holding import bots, fresh, in_minutes, started, tick, under_way

pytestmark = pytest.mark.usefixtures("worker")


@pytest.mark.parametrize(
    ("slug", "rounds", "matches"),
    [("swiss", 3, 6), ("knockout", 3, 4), ("round-robin", 5, 10), ("double-round-robin", 10, 20)],
)
def test_an_odd_field_is_played_to_a_winner_and_unrated(slug, rounds, matches):
    players = bots(5)
    tournament = holding.play_out(started(slug, players))
    assert (tournament.phase, tournament.winner.pk) == ("finished", players[0].pk)
    assert (tournament.round, tournament.matches.count()) == (rounds, matches)
    assert not LedgerRow.objects.exists()


def test_it_starts_at_its_time_and_not_before():
    tournament = holding.entered("swiss", bots(2), starts_at=in_minutes(5))
    progress.advance(tournament)
    assert tick(tournament).phase == "upcoming"
    Tournament.objects.update(starts_at=in_minutes(0))
    assert tick(tournament).phase == "running"
    assert len(under_way(tournament)) == 1


def test_too_few_entrants_at_the_start_cancel_it():
    unready = create_bot(make.person(), "unready", make.package())
    tournament = holding.entered("swiss", [make.bot(), unready], starts_at=in_minutes(0.1))
    with pytest.raises(Refusal, match="2 entrants who are ready"):
        organising.start_now(tournament)
    Tournament.objects.update(starts_at=in_minutes(0))
    tournament = tick(tournament)
    assert tournament.phase == "cancelled"
    assert "Fewer than 2" in tournament.remark


def test_a_bot_with_no_ready_version_is_left_out():
    unready = create_bot(make.person(), "unready", make.package())
    tournament = started("round-robin", [unready, *bots(2)])
    left_out = tournament.entrants.get(player=unready)
    assert (left_out.seed, left_out.absence, tournament.rounds) == (None, "unable", 1)


def test_versions_are_pinned_at_the_start():
    first, second = bots(2)
    tournament = holding.entered("double-round-robin", [first, second])
    at_the_start = make.version(first)
    organising.start_now(tournament)
    make.version(first)
    holding.play_out(tournament)
    assert [seat.version for seat in first.seats.all()] == [at_the_start] * 2


def test_seeds_follow_the_ladder_and_those_not_on_it_come_last():
    players = bots(4)
    tournament = holding.entered("knockout", players)
    tournament.ladder.entries.filter(player=players[0]).delete()
    organising.start_now(tournament)
    seeded = [entrant.player_id for entrant in tournament.entrants.all()]
    assert seeded == [player.pk for player in (*players[1:], players[0])]


def test_random_seeds_ignore_the_ladder():
    players = bots(16)  # one draw in 2e13 keeps their order
    tournament = started("knockout", players, random_seeds=True)
    seeded = [entrant.player_id for entrant in tournament.entrants.all()]
    assert seeded != sorted(seeded) == [player.pk for player in players]


def test_matches_are_on_its_terms_with_its_ladders_limits():
    ladder = make.ladder(limits={"cpu_seconds": 2})
    tournament = holding.announced(ladder=ladder, variant="crapo", target=50, stop_calls=True)
    entering.enter(tournament, [bot.name for bot in bots(2)], tournament.organiser)
    organising.start_now(tournament)
    [match] = under_way(tick(tournament))
    assert (match.variant, match.target, match.stop_calls) == ("crapo", 50, False)
    assert match.limits == {"cpu_seconds": 2}
    assert match.for_tournament.tournament == tournament


def test_a_tie_alternates_seats_and_stops_once_it_is_won():
    first, second = bots(2)
    tournament = started("knockout", [first, second], best_of=5)
    openers = []
    for winner in (second, first, second, second):
        [match] = under_way(tournament)
        openers.append(holding.players_in(match)[0])
        holding.win(match, winner)
    assert openers == [first.pk, second.pk] * 2
    result = tournament.pairings.get().result
    assert (result.scores, result.points) == ((1, 3), (600, 1000))
    assert fresh(tournament).winner.pk == second.pk


def test_a_drawn_tie_gets_one_more_match_and_then_goes_to_the_better_seed():
    players = bots(2)
    tournament = started("knockout", players)
    for _ in range(2):
        make.end(*under_way(tournament), None)
    assert tournament.pairings.get().decided_by == "seed"
    assert fresh(tournament).winner.pk == players[0].pk


def test_a_swiss_that_cannot_be_paired_again_ends_and_says_so():
    players = bots(4)
    tournament = started("swiss", players, swiss_rounds=3)
    for loser in (players[1], players[3]):
        entering.leave(tournament, loser.name, loser.owner)
    tournament = holding.play_out(tournament)
    assert (tournament.winner.pk, tournament.rounds) == (players[0].pk, 1)
    assert "without a repeat" in tournament.remark


@pytest.mark.parametrize("slug", ["swiss", "knockout", "round-robin"])
def test_repeating_any_step_changes_nothing(slug):
    tournament = started(slug, bots(4))

    def everything():
        return list(Pairing.objects.values()), Match.objects.count(), fresh(tournament).round

    while matches := under_way(tournament):
        holding.win_by_seed(matches[0])
        before = everything()
        for match in Match.objects.all():
            progress.advance_after(match)
        progress.advance(tournament)  # a stale copy, as a slow scheduler would hold
        tick(tournament)
        assert everything() == before
    assert fresh(tournament).winner


def test_a_step_that_is_cut_short_leaves_nothing_behind_and_is_made_up_for():
    tournament = started("swiss", bots(4))
    first, last = under_way(tournament)
    holding.win_by_seed(first)
    holding.win_by_seed(last, settle=False)
    review = pairings.review_round

    def dying_in_round_two(tournament):
        if tournament.round == 2:
            raise SystemExit
        return review(tournament)

    with patch.object(pairings, "review_round", dying_in_round_two), pytest.raises(SystemExit):
        settle_match(last.pk)
    assert (fresh(tournament).round, tournament.pairings.count()) == (1, 2)
    Match.objects.filter(pk=last.pk).update(finished_at=in_minutes(-1))
    sweep()
    assert (fresh(tournament).round, len(under_way(tournament))) == (2, 2)


@pytest.mark.parametrize(
    "mishap",
    [
        lambda bot: lifecycle.set_state(bot, "retired"),
        lambda bot: lifecycle.bench_bot(bot.current, "It cheats."),
        lambda bot: delete_account(bot.owner),
    ],
    ids=["retired", "benched", "deleted"],
)
def test_a_bot_that_can_no_longer_play_is_withdrawn(mishap):
    first, second = make.bot(), make.bot()
    tournament = started("knockout", [first, second])
    mishap(first)
    assert tick(tournament).winner.pk == second.pk
    assert tournament.entrants.get(player=first).absence == "unable"


def test_a_paused_bot_or_one_whose_later_version_is_benched_plays_on():
    first, second = bots(2)
    tournament = started("knockout", [first, second])
    lifecycle.set_state(first, "paused")
    lifecycle.bench_bot(make.version(second), "It crashes.")
    assert tick(tournament).entrants.present().count() == 2


def test_someone_with_no_rated_match_is_seeded_below_those_who_have_one():
    players = bots(3)
    tournament = holding.entered("swiss", players)
    tournament.ladder.entries.filter(player=players[0]).update(is_ranked=False)
    organising.start_now(tournament)
    assert tournament.entrants.get(player=players[0]).seed == 3
