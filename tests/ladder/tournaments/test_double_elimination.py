"""A double elimination from its start to its winner. `formats/` tests its pairings."""

import re

import pytest

from ladder.tournaments import entering
from ladder.tournaments.results import Results
from tests.ladder import make
from tests.ladder.tournaments import holding
from tests.ladder.tournaments.holding import bots, fresh, started, under_way

pytestmark = pytest.mark.usefixtures("worker")


def at_the_grand_final(players):
    tournament = started("double-elimination", players)
    while (tournament := fresh(tournament)).round < tournament.rounds:
        holding.win_by_seed(under_way(tournament)[0])
    return tournament


def test_the_unbeaten_needs_to_win_the_grand_final_once():
    players = bots(5)
    tournament = holding.play_out(at_the_grand_final(players))
    assert (tournament.winner.pk, tournament.rounds) == (players[0].pk, 6)
    standings = [line.standing for line in Results(tournament).standings]
    assert [(s.rank, s.seed, s.losses) for s in standings] == [
        (1, 1, 0),
        *((seed, seed, 2) for seed in (2, 3, 4, 5)),
    ]
    page = make.browser().get(tournament.get_absolute_url()).text
    assert all(title in page for title in ["Winners’ bracket", "Losers’ bracket", "Grand final"])
    assert "Deciding rematch" not in page
    ranking = page.split('id="ranking"')[1].split("</table>")[0]
    assert "Ties lost" in ranking
    assert re.findall(r'class="number">(\d+)</td>', ranking)[1::2] == ["0", "2", "2", "2", "2"]


@pytest.mark.parametrize("champion", [0, 1])
def test_a_first_loss_in_the_grand_final_brings_a_rematch(champion):
    players = bots(2)
    tournament = at_the_grand_final(players)
    holding.win(*under_way(tournament), players[1])
    assert (fresh(tournament).round, fresh(tournament).rounds) == (3, 3)
    assert "Deciding rematch" in make.browser().get(tournament.get_absolute_url()).text
    holding.win(*under_way(tournament), players[champion])
    assert fresh(tournament).winner.pk == players[champion].pk


def test_one_who_withdraws_from_the_grand_final_gets_no_rematch():
    players = bots(3)
    tournament = at_the_grand_final(players)
    entering.leave(tournament, players[0].name, players[0].owner)
    assert (fresh(tournament).winner.pk, fresh(tournament).rounds) == (players[1].pk, 4)


def test_the_bracket_says_who_is_still_to_drop():
    tournament = started("double-elimination", bots(4))
    page = make.browser().get(tournament.get_absolute_url()).text
    assert (page.count("a loser of round 1"), page.count("a loser of round 2")) == (2, 1)
