"""Every filter of the match list is shown, can be cleared, and does what it says."""

import pytest

from tests.ladder import make


@pytest.fixture
def match():
    ant, bee = make.bot("ant"), make.bot("bee")
    make.rated_match(make.ladder(), bee, make.bot(), settle=False)
    return make.rated_match(make.ladder("chess-club"), ant, bee, settle=False)


@pytest.mark.parametrize(
    ("query", "field", "value"),
    [
        ("ladder=chess-club", "ladder", "chess-club"),
        ("ladder=Chess+Club", "ladder", "Chess Club"),
        ("bot=ant", "player", "ant"),
        ("bot=bee&result=lost", "player", "bee"),
    ],
)
def test_a_filter_from_a_link_is_shown_and_can_be_cleared(match, query, field, value):
    page = make.browser().get(f"/matches/?{query}")
    assert [row.pk for row in page.context["matches"]] == [match.pk]
    assert f'<input type="text" name="{field}" value="{value}"' in page.text
    assert 'type="hidden"' not in page.text
    assert '<a href="/matches/">Clear the filters' in page.text


@pytest.mark.parametrize("query", ["result=won", "result=lost&player=+", "result=won&opponent=bee"])
def test_won_or_lost_asks_for_a_player(match, query):
    page = make.browser().get(f"/matches/?{query}")
    assert "Won or lost by whom?" in page.text
    assert page.context["matches"] == []
