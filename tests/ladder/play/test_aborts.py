"""Nobody can look through rated deals and walk away from the bad ones."""

from datetime import timedelta

import pytest
from django.db.models import F

from ladder.play import actions, tables
from ladder.play.models import RatedAbort
from ladder.seasons import entries
from ladder.seasons.models import Ladder
from ladder.submissions import remote
from ladder.tasks.matches import settle_match
from ladder.tasks.play import tidy_tables
from tests.ladder import make
from tests.ladder.play.table_helpers import fresh, house, let_time_pass, play, state, table_for

pytestmark = pytest.mark.usefixtures("prepared")
RATED = {"ladder": "crapette", "clock": "quick"}


@pytest.fixture
def ada():
    return make.person("ada")


@pytest.fixture
def bob():
    return make.person("bob")


def use_up_aborts(player):
    for _ in range(3):
        actions.abort(table_for(player, house(), **RATED), player)


def ending(table):
    match = fresh(table).match
    return match.reason, match.winner


def test_the_fourth_abort_in_a_day_is_a_rated_loss_and_the_table_says_so_first(ada):
    warnings, endings = [], []
    for _ in range(5):
        table = table_for(ada, house(), **RATED)
        warnings.append(state(table, ada)["free_aborts"])
        actions.abort(table, ada)
        settle_match(table.pk)
        endings.append(ending(table))
    assert warnings == [3, 2, 1, 0, 0]
    assert endings == [("aborted", None)] * 3 + [("resigned", 1)] * 2
    entry = ada.entries.get()
    assert (entry.losses, entry.rating < 1500) == (2, True)


def test_the_page_the_api_and_all_ladders_share_one_count(ada):
    api, browser = make.api(ada), make.browser(ada)
    reasons = []
    for ladder in ("crapette", "crapo"):
        terms = {"opponent": "house:greedy", "ladder": ladder, "clock": "quick"}
        first, second = (api.post("/api/v1/tables/", terms).json()["id"] for _ in range(2))
        reasons.append(browser.post(f"/play/{first}/abort/").json()["state"]["result"]["reason"])
        reasons.append(api.post(f"/api/v1/tables/{second}/abort/").json()["result"]["reason"])
    assert reasons == ["aborted", "aborted", "aborted", "resigned"]


@pytest.mark.parametrize("is_remote_bot", [False, True])
def test_never_arriving_counts_as_an_abort(ada, is_remote_bot):
    player = remote.create_remote_bot(ada, "far") if is_remote_bot else ada
    entries.join_ladder(Ladder.objects.get(slug="crapette"), player)
    opened = [table_for(player, house(), arrive=False, **RATED) for _ in range(5)]
    actions.abort(opened[0], player)
    for table in opened[1:]:
        let_time_pass(table, minutes=11)
    assert [ending(table) for table in opened] == [("aborted", None)] * 3 + [("forfeit", 1)] * 2


def test_letting_the_clock_run_out_before_moving_is_always_a_loss(ada):
    table = table_for(ada, house(), **RATED)
    let_time_pass(table, minutes=11)
    assert ending(table) == ("timeout", 1)


def test_the_opponents_abort_or_absence_costs_nothing(ada, bob):
    use_up_aborts(ada)
    aborted, missed = (table_for(ada, bob, arrive=False, **RATED) for _ in range(2))
    actions.abort(aborted, bob)
    tables.arrive(missed, ada)
    let_time_pass(missed, minutes=11)
    assert ending(aborted) == ending(missed) == ("aborted", None)
    assert state(table_for(ada, bob, **RATED), bob)["free_aborts"] == 1


def test_if_neither_arrives_only_one_with_no_free_abort_can_lose(ada, bob):
    use_up_aborts(bob)
    opened = [table_for(ada, bob, arrive=False, **RATED) for _ in range(4)]
    for table in opened:
        let_time_pass(table, minutes=11)
    assert [ending(table) for table in opened] == [("forfeit", 0)] * 3 + [("aborted", None)]


def test_casual_games_are_neither_counted_nor_limited(ada):
    actions.abort(table_for(ada, house()), ada)
    use_up_aborts(ada)
    assert not ada.seats.filter(match__reason="resigned").exists()
    table = table_for(ada, house())
    assert state(table, ada)["free_aborts"] is None
    actions.abort(table, ada)
    assert ending(table) == ("aborted", None)


def test_the_count_is_shown_only_to_a_player_who_may_abort(ada, bob):
    table = table_for(ada, bob, **RATED)
    play(table, ada, "draw")
    shown = [state(table, *viewer)["free_aborts"] for viewer in ([ada], [bob], [])]
    assert shown == [None, 3, None]


def test_an_abort_updates_the_players_other_tables(ada, django_capture_on_commit_callbacks):
    kept, aborted = (table_for(ada, house(), **RATED) for _ in range(2))
    with django_capture_on_commit_callbacks(execute=True):
        actions.abort(aborted, ada)
    now = state(kept, ada)
    assert (now["free_aborts"], now["revision"] > kept.revision) == (2, True)


def test_free_aborts_come_back_after_a_day_and_old_ones_are_cleared_away(ada):
    use_up_aborts(ada)
    table = table_for(ada, house(), **RATED)
    for hours, left, stored in [(23, 0, 3), (2, 3, 3), (24, 3, 0)]:
        RatedAbort.objects.update(created_at=F("created_at") - timedelta(hours=hours))
        tidy_tables()
        assert (state(table, ada)["free_aborts"], RatedAbort.objects.count()) == (left, stored)
