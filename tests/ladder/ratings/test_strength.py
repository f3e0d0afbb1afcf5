import pytest
from django.utils import timezone

from ladder.matches.models import Match
from ladder.ratings import ranking, rollover, strength
from ladder.ratings.models import Fit
from ladder.seasons import standings
from ladder.submissions import house
from tests.ladder import make


def test_each_version_has_its_own_strength_and_the_standings_show_the_playing_one(ladder, ant, bee):
    for _ in range(12):
        make.rated_match(ladder, ant, bee, winner=1)
    make.version(ant)
    for _ in range(40):
        make.rated_match(ladder, ant, bee, winner=0)
    strength.refit_strengths(ladder.season)
    old, new = ladder.season.strengths.filter(entry__player=ant).order_by("version")
    assert (old.matches, new.matches) == (12, 40)
    lines = ranking.standings_rows(ladder, standings.listed_entries(ladder))
    assert old.elo < lines[1].strength.elo < new.elo
    assert lines[0].strength == new
    assert ranking.compare_leaders(lines).startswith("ant is clearly stronger than bee")


def test_a_narrow_lead_is_too_close_to_call(ladder, ant, bee):
    make.rated_match(ladder, ant, bee)
    strength.refit_strengths(ladder.season)
    assert "too close to call" in ranking.compare_leaders(
        ranking.standings_rows(ladder, standings.listed_entries(ladder))
    )


def test_a_season_is_fitted_only_when_it_has_news_and_once_more_when_it_closes(ladder, ant, bee):
    def claimed():
        Fit.objects.update(next_at=timezone.now())
        return strength.claim_stale_seasons()

    season = ladder.season
    assert claimed() == []
    make.rated_match(ladder, ant, bee)
    assert claimed() == [season.pk]
    assert strength.claim_stale_seasons() == []
    strength.refit_strengths(season)
    assert claimed() == []
    rollover.end_season(season)
    assert season.pk in claimed()


def fitted(season, player):
    strength.refit_strengths(season)
    return season.strengths.get(entry__player=player)


def play(ladder, first, second, scores, rounds=7, **result):
    match = make.rated_match(ladder, first, second, scores=scores, **result)
    Match.objects.filter(pk=match.pk).update(rounds=rounds)


def test_the_points_tell_apart_two_bots_that_win_as_often_in_either_seat(ladder, ant, bee):
    for _ in range(2):
        play(ladder, ant, bee, (300, 20), winner=0)
        play(ladder, bee, ant, (300, 280), winner=0)
    assert fitted(ladder.season, ant).elo > fitted(ladder.season, bee).elo + 100


def test_a_forfeit_is_a_loss_whatever_the_points(ladder, ant, bee):
    play(ladder, ant, bee, (290, 0), winner=1, cause="crash")
    assert fitted(ladder.season, ant).elo < fitted(ladder.season, bee).elo


def test_strength_is_on_the_house_bots_scale_also_once_the_season_has_closed():
    house.install_house_bots()
    ladder = make.ladder(season_days=30)
    ant, expert = make.bot(on=ladder), ladder.entries.get(player__name="house:expert")
    for winner, scores in [(0, (300, 200)), (1, (200, 300))] * 3:
        play(ladder, ant, expert.player.bot, scores, winner=winner)
    season = ladder.season
    anchor, level = fitted(season, expert.player), fitted(season, ant)
    assert (anchor.elo, anchor.margin) == (expert.rating, 0)
    assert level.low < expert.rating < level.high
    rollover.end_season(season)
    ladder.entries.update(rating=0, uncertainty=100)
    assert fitted(season, ant).elo == pytest.approx(level.elo)
