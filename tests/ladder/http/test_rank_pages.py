import pytest

from ladder.accounts.models import Player
from ladder.http.rank_pages import RankPaginator


@pytest.mark.parametrize("count", [0, 1, 3, 4, 9, 10, 11])
def test_the_pages_hold_everyone_once_and_in_order(count):
    names = [f"player-{number:02}" for number in range(count)]
    Player.objects.bulk_create(Player(name=name) for name in names)
    pages = RankPaginator(Player.objects.order_by("name").values_list("name", flat=True), 3)
    assert [list(page) for page in pages] == [names[i : i + 3] for i in range(0, count or 1, 3)]


def test_the_last_page_skips_no_rows(django_assert_num_queries):
    Player.objects.bulk_create(Player(name=f"player-{number}") for number in range(9))
    with django_assert_num_queries(2) as queries:
        assert len(RankPaginator(Player.objects.order_by("name"), 3).page(3)) == 3
    assert "OFFSET" not in queries[1]["sql"]
