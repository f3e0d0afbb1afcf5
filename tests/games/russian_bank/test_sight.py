import pytest

from games.russian_bank import VARIANTS, Round, card_name, card_names
from games.russian_bank.sight import Sight
from tests.games.positions import wander


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("every", [1, 5])
def test_a_sight_keeps_up_with_one_round_after_another(variant, every):
    sight = Sight()
    for seed in range(2):
        table = Round.deal(variant, f"sight-{seed}")
        for played, _ in enumerate(wander(table, seed)):
            if played % every:
                continue
            sight.look(table)
            assert sight.houses() == list(map(card_names, table.houses))
            assert sight.foundations() == card_names(table.foundations)
            assert sight.drawn() == (None if table.drawn is None else card_name(table.drawn))
            assert sight.unseen() == list(map(card_names, table.unseen()))
            assert sight.legal() == list(map(str, table.legal_moves()))
            for seat in (0, 1):
                assert sight.side(seat) == (
                    card_names(table.reserve(seat)),
                    table.reserve_hidden(seat),
                    table.stock_size(seat),
                    card_names(table.stock_known(seat)),
                    card_names(table.waste(seat)),
                )
