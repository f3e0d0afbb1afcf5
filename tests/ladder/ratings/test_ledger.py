import math
import random

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError

from ladder.matches.creation import create_match
from ladder.matches.models import Match
from ladder.ratings import audit, corrections, entrant_stats, ledger, rollover
from ladder.ratings.explanation import explain_rating, rating_changes
from ladder.ratings.models import LedgerRow
from ladder.seasons import entries
from ladder.seasons.models import Entry, LadderMatch
from ladder.submissions import lifecycle, remote
from tests.ladder import make


def entry(player):
    return Entry.objects.get(player=player)


def last_k(player):
    return entry(player).ledger.latest("number").k


def test_a_match_is_rated_exactly_once(ladder, ant, bee):
    ledger.rate_match(make.rated_match(ladder, ant, bee))
    rows = ladder.ledger.order_by("number").values_list("number", "before", "after", "k", "score")
    assert list(rows) == [(1, 1500, 1626, 252, 1), (2, 1500, 1374, 252, 0)]
    assert (entry(ant).rating, entry(ant).wins, entry(ant).form) == (1626, 1, "W")


def test_a_forfeit_is_a_loss_and_a_draw_is_half(ladder, ant, bee):
    make.rated_match(ladder, ant, bee, winner=1, cause="crash")
    make.rated_match(ladder, ant, bee, winner=None)
    assert [row.score for row in entry(ant).ledger.order_by("number")] == [0, 0.5]
    assert entry(ant).form == "LD"


def test_each_seats_change_is_known_from_when_it_is_rated_until_it_is_voided(ladder, ant, bee):
    match = make.rated_match(ladder, bee, ant, winner=1, settle=False)
    assert rating_changes(match) is None
    ledger.rate_match(match)
    assert rating_changes(match) == [
        {"before": 1500, "after": rating, "change": rating - 1500}
        for rating in (entry(bee).rating, entry(ant).rating)
    ]
    corrections.void_matches_of(ant)
    assert rating_changes(match) is None


def test_a_row_cannot_be_edited(ladder, ant, bee):
    make.rated_match(ladder, ant, bee)
    with pytest.raises(IntegrityError):
        LedgerRow.objects.first().save()


def test_k_falls_further_for_a_version_than_for_a_person_or_a_remote_bot():
    ladder = make.ladder(admits_remote=True)
    ant, ada, far = make.bot(), make.person(), remote.create_remote_bot(make.person(), "far")
    for player in (ant, ada, far):
        entries.join_ladder(ladder, player)
    Entry.objects.update(uncertainty=30)
    for opponent in (ada, far, ada, far):
        match = create_match(ladder.terms, ant.current, opponent)
        LadderMatch.objects.create(ladder=ladder, match=match)
        make.end(match, winner=None)
    assert [last_k(player) for player in (ant, ada, far)] == [5, 20, 20]


def test_a_rating_is_provisional_for_30_matches_of_a_version(ladder, ant, bee):
    for number in range(30):
        assert entry(ant).is_provisional
        make.rated_match(ladder, ant, bee, winner=number % 2)
    assert not entry(ant).is_provisional
    make.version(ant)
    assert entry(ant).is_provisional


class TestVersions:
    @pytest.fixture(autouse=True)
    def _settled(self, ladder, ant, bee):
        Entry.objects.update(uncertainty=30)
        make.rated_match(ladder, ant, bee)

    def test_a_new_one_keeps_the_rating_and_gets_a_large_k(self, ladder, ant, bee):
        rating = entry(ant).rating
        make.version(ant)
        row = explain_rating(make.rated_match(ladder, ant, bee)).rows[0]
        assert (row.before, row.k, last_k(bee)) == (rating, 175, 4)

    def test_a_roll_back_soon_repairs_what_a_bad_one_did(self, ladder, ant, bee):
        good = ant.current
        make.version(ant)
        for _ in range(8):
            make.rated_match(ladder, ant, bee, winner=1)
        assert entry(ant).rating < 1250
        Entry.objects.update(uncertainty=30)  # as if the bad version had played on for long
        lifecycle.roll_back(good)
        ant.refresh_from_db()
        for number in range(6):
            make.rated_match(ladder, ant, bee, winner=number % 2)
        assert abs(entry(ant).rating - 1500) < 75
        assert entry(ant).version_matches == 7


def test_voiding_leaves_a_rating_as_uncertain_as_the_correction_is_large(ladder, ant, bee):
    make.rated_match(ladder, bee, ant)
    make.rated_match(ladder, ant, make.bot(on=ladder))
    Entry.objects.update(uncertainty=30)
    corrections.void_matches_of(bee)
    assert entry(ant).uncertainty == pytest.approx(math.hypot(30, 126))
    assert (entry(ant).is_ranked, entry(bee).is_ranked) == (True, False)


def test_voiding_a_cheats_matches_gives_the_points_back(ladder, ant, bee):
    cheat = make.bot(on=ladder)
    make.rated_match(ladder, ant, bee)
    match = make.rated_match(ladder, cheat, ant)
    pending = make.ladder_match(ladder, cheat, bee)
    assert corrections.void_matches_of(cheat) == 2
    assert corrections.void_matches_of(cheat) == 0
    make.end(pending)
    assert [entry(bot).rating for bot in (ant, bee, cheat)] == pytest.approx([1626, 1374, 1500])
    assert (entry(ant).losses, len(entrant_stats.head_to_head(entry(ant)))) == (0, 1)
    assert "voided" in explain_rating(match).unrated_because


def test_an_authors_figures(ladder, ant, bee):
    make.rated_match(ladder, ant, bee, scores=(310, 50))
    close = make.rated_match(ladder, ant, bee, winner=1, scores=(290, 300))
    rout = make.rated_match(ladder, bee, ant, scores=(330, 0))
    forfeit = make.rated_match(ladder, ant, bee, winner=1, scores=(0, 0), cause="time")
    found = entrant_stats.statistics_of(entry(ant))
    assert (found.points_a_round, found.conceded_a_round) == (150, 170)
    assert found.forfeits == {"time": 1}
    assert [loss.match_id for loss in found.worst_losses] == [forfeit.pk, rout.pk, close.pk]
    [record] = entrant_stats.head_to_head(entry(ant))
    assert (record.opponent.name, record.wins, record.losses) == ("bee", 1, 3)


class TestAudit:
    @pytest.fixture(autouse=True)
    def _eventful_history(self, ladder, ant, bee):
        chance = random.Random(1)
        players = [ant, bee, make.bot(on=ladder), entries.join_ladder(ladder, make.person()).player]
        for number in range(70):
            make.rated_match(ladder, *chance.sample(players, 2), chance.choice([0, 1, None]))
            if number == 10:
                make.version(ant)
            if number == 20:
                rollover.end_season(ladder.season)
            if number == 40:
                corrections.void_matches_of(players[2])

    def test_a_true_ledger_has_no_differences(self, capsys):
        call_command("audit")
        assert "agree with the matches" in capsys.readouterr().out

    def test_it_finds_each_kind_of_tampering(self, ladder, ant, bee):
        make.rated_match(ladder, ant, bee, settle=False)
        Match.objects.update(needs_settling=False)
        assert "isn't in the ledger" in "".join(audit.differences(ladder))
        Entry.objects.filter(player=ant).update(rating=3000)
        assert "ant is rated 3000.000" in "".join(audit.differences(ladder))
        ladder.ledger.filter(number=50).update(after=9)
        assert "to 9.000" in "".join(audit.differences(ladder))
        ladder.ledger.filter(number=30).update(k=999)
        assert "Row 30 has a K of 999" in "".join(audit.differences(ladder))
        first = Match.objects.earliest("pk")
        Match.objects.filter(pk=first.pk).update(winner=1 if first.winner == 0 else 0)
        assert "Row 1 goes from" in "".join(audit.differences(ladder))
        with pytest.raises(CommandError, match="Differences found"):
            call_command("audit", "club")


def test_head_to_head_lists_the_most_met_first_over_the_latest_matches(monkeypatch):
    ladder = make.ladder()
    ant, bee, cat = (make.bot(name, on=ladder) for name in ("ant", "bee", "cat"))
    for opponent, winner in [(bee, 0), (bee, 0), (bee, 1), (cat, 1), (cat, 0), (cat, 1), (cat, 1)]:
        make.rated_match(ladder, ant, opponent, winner)

    def records():
        found = entrant_stats.head_to_head(ant.entries.get(ladder=ladder))
        return [(each.opponent.name, each.wins, each.draws, each.losses) for each in found]

    assert records() == [("cat", 1, 0, 3), ("bee", 2, 0, 1)]
    monkeypatch.setattr(entrant_stats, "HEAD_TO_HEAD_MATCHES", 5)
    assert records() == [("cat", 1, 0, 3), ("bee", 0, 0, 1)]


def test_the_audit_finds_a_missing_row(ladder, ant, bee):
    first, _ = (make.rated_match(ladder, ant, bee) for _ in range(2))
    ladder.ledger.filter(number=2).delete()
    found = list(audit.differences(ladder))
    assert f"Match {first.pk} is finished, and has 1 rows." in found
    assert "Row 3 follows row 1." in found
