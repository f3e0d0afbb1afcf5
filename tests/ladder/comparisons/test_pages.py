"""What the pages say about a comparison and its matches."""

import re

import pytest
from django.utils.html import strip_tags

from ladder.comparisons import series
from ladder.matches import finishing
from ladder.matches.models import Match
from ladder.tasks.matches import settle_match
from tests.ladder import make


@pytest.fixture
def comparison():
    bot = make.bot("ace")
    old = bot.current
    return series.start_comparison(bot.owner, make.version(bot), old, "crapo")


def get(comparison, url=None):
    return make.browser(comparison.owner).get(url or comparison.get_absolute_url())


def words(response):
    return re.sub(r"\s+", " ", strip_tags(response.text))


def test_a_stopped_one_says_so_and_counts_the_matches_that_were_under_way(comparison):
    series.stop_comparison(comparison)
    assert "hx-trigger" in get(comparison).text
    for match in Match.objects.all():
        make.end(match)
    page = get(comparison)
    assert "This comparison was stopped. It is too soon to say" in words(page)
    assert "over 2 matches" in words(page)
    assert "hx-trigger" not in page.text
    assert Match.objects.count() == 2
    answer = make.api(comparison.owner).get(f"/api/v1/comparisons/{comparison.pk}/").json()
    assert (answer["ending"], answer["sentence"][:14]) == ("stopped", "It is too soon")
    assert "ace v2 against ace v1 stopped" in words(get(comparison, "/bots/ace/"))


@pytest.mark.parametrize(("a_wins", "outcome"), [(True, "stronger"), (False, "weaker")])
def test_the_bots_page_says_which_way_it_was_decided(comparison, a_wins, outcome):
    while match := Match.objects.unfinished().order_by("pk").first():
        seat = match.for_comparison.seat_of_a
        make.end(match, winner=seat if a_wins else 1 - seat)
    assert f"ace v2 against ace v1 {outcome}" in words(get(comparison, "/bots/ace/"))


def test_one_that_gave_up_says_why_and_stopping_it_then_changes_nothing(comparison):
    while match := Match.objects.unfinished().first():
        finishing.abort_match(match)
        settle_match(match.pk)
    series.stop_comparison(comparison)
    assert "too many matches were aborted. No match has been counted." in words(get(comparison))


def test_one_that_reaches_its_limit_says_so(comparison, monkeypatch):
    monkeypatch.setattr(series, "MAX_MATCHES", 2)
    for match in Match.objects.all():
        make.end(match)
    assert "reached its limit" in words(get(comparison))


def test_its_matches_show_their_versions_and_are_marked_unrated(comparison):
    make.end(Match.objects.earliest("pk"))
    for url in (None, "/matches/", "/matches/?comparison=true"):
        assert "ace v2 300 – 100 unrated ace v1" in words(get(comparison, url))


def test_its_matches_do_not_crowd_out_the_others(comparison):
    real = make.rated_match(make.ladder(), comparison.a.bot, make.bot(), settle=False)
    for url in ("/", "/bots/ace/", "/matches/?player=ace&comparison=false"):
        assert [row.pk for row in get(comparison, url).context["matches"]] == [real.pk]


def test_a_version_is_not_compared_with_itself():
    bot = make.bot("ace")
    form = {"a": bot.current_id, "b": bot.current_id, "variant": "crapo"}
    assert "Both sides are ace v1" in make.browser(bot.owner).post("/bots/ace/compare/", form).text
    body = {"a": {"bot": "ace"}, "b": {"bot": "ace", "version": 1}, "variant": "crapo"}
    assert make.api(bot.owner).post("/api/v1/comparisons/", body).json()["code"] == "same-version"
