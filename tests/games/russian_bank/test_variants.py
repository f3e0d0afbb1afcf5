"""A new variant needs only a value."""

from dataclasses import replace
from itertools import islice

import pytest

from games.russian_bank import Round, duties, kinds
from games.russian_bank.moves import ALL_MOVES
from games.russian_bank.variants import CRAPETTE, by_slug
from tests.games.one_rule_apart import SHIPPED, one_rule_apart
from tests.games.positions import legal, play, position, side, wander


@pytest.mark.parametrize("shipped", SHIPPED, ids=lambda variant: variant.slug)
def test_with_any_one_rule_changed_a_round_is_played_to_its_end(shipped):
    for variant in one_rule_apart(shipped):
        table = Round.deal(variant, "fourth")
        for _ in islice(wander(table, 1), 20, None, 2000):
            unrefused = {move for move in ALL_MOVES if not table.why_not(move)}
            assert unrefused == set(table.legal_moves()), variant
        assert table.end in ("win", "stalemate"), variant


def test_a_duty_can_be_added():
    strict = replace(CRAPETTE, duties=(*CRAPETTE.duties, duties.PLAY_DRAWN))
    assert legal(position(CRAPETTE, ["7S"], drawn="6H")) == {"D-H1", "discard"}
    assert legal(position(strict, ["7S"], drawn="6H")) == {"D-H1"}


def test_the_bonus_is_the_variants_own_and_only_for_going_out():
    table = position(replace(CRAPETTE, going_out_bonus=50), me=side("AS"), them=side("KD KD"))
    assert table.bonus == 0
    assert (play(table, "R-F").bonus, table.points) == (50, (54, 0))


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"slug": ""}, "a-z, 0-9 and -"),
        ({"slug": "long crapette"}, "a-z, 0-9 and -"),
        ({"slug": "Crapette"}, "a-z, 0-9 and -"),
        ({"slug": "x" * 21}, "up to 20"),
        ({"reserve_size": 0}, "1 to 48"),
        ({"reserve_size": 49}, "1 to 48"),
        ({"going_out_bonus": -1}, "0 or more"),
    ],
)
def test_a_variant_that_could_not_be_played_is_refused_where_it_is_defined(change, complaint):
    with pytest.raises(ValueError, match=complaint):
        replace(CRAPETTE, **change)


@pytest.mark.parametrize("change", [{"slug": "short"}, {"title": "Short Crapette"}])
def test_a_new_variant_cannot_take_the_name_of_the_one_it_is_made_from(change):
    with pytest.raises(ValueError, match=r"two variants are called '[Cc]rapette'"):
        by_slug(CRAPETTE, replace(CRAPETTE, reserve_size=7, **change))


def test_a_duty_cannot_bar_what_it_asks_for():
    with pytest.raises(ValueError, match="bars a move that is due"):
        replace(duties.PLAY_DRAWN, bars=kinds.TO_OPPONENT)
