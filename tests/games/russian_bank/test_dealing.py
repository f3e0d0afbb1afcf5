from collections import Counter

import pytest

from games.russian_bank import VARIANTS, Round
from games.russian_bank.dealing import deal_packs, first_to_move
from tests.games.positions import position, side


@pytest.mark.parametrize(
    ("variant", "size"), [("russian-bank", 13), ("crapette", 13), ("crapo", 14)]
)
def test_a_list_is_laid_out_from_its_front(variant, size):
    packs = deal_packs(VARIANTS[variant], "layout", 3)
    table = Round.deal(variant, seed="layout", number=3)
    for seat, pack in enumerate(packs):
        assert (table.reserve(seat), table.reserve_hidden(seat)) == (pack[:1], size - 1)
        assert b"".join(table.houses[4 * seat : 4 * seat + 4]) == pack[size : size + 4]
        assert (table.stock_size(seat), table.waste(seat)) == (48 - size, b"")


def test_only_crapo_mixes_the_packs():
    assert [len(set(pack)) for pack in deal_packs(VARIANTS["crapette"], "s", 1)] == [52, 52]
    mixed = deal_packs(VARIANTS["crapo"], "s", 1)
    assert len(set(mixed[0])) < 52
    assert set(Counter(b"".join(mixed)).values()) == {2}


@pytest.mark.parametrize(
    ("tops", "houses", "starter"),
    [
        (("5C", "6C"), "KC 2C 2C 2C AC 2C 2C 2C", 0),
        (("6C", "5S"), "AC 2C 2C 2C KC 2C 2C 2C", 1),
        (("5C", "5S"), "9C 2C 2C 2C 8S 3C 3C 3C", 1),
        (("5C", "5S"), "9C 2C 2C 4C 9S 2D 2D 3C", 1),
        (("5S", "5C"), "9S 2S 2S 3S 9C 2C 2C 3C", 0),
    ],
)
def test_the_lower_reserve_starts_and_the_houses_break_ties(tops, houses, starter):
    table = position("crapette", houses.split(), side(reserve=tops[0]), side(reserve=tops[1]))
    assert first_to_move(table.piles) == starter


def test_an_unknown_variant_is_told_the_known_ones():
    with pytest.raises(ValueError, match=f"choose from {', '.join(VARIANTS)}"):
        Round.deal("bridge", seed="s")
