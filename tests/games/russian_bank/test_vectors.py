import pytest

from games.russian_bank import VARIANTS, Round, card_names
from games.russian_bank.dealing import deal_packs
from tests.vectors import ROUNDS


@pytest.mark.parametrize("vector", ROUNDS, ids=lambda each: f"{each['variant']}-{each['seed']}")
def test_every_step_agrees(vector):
    packs = deal_packs(VARIANTS[vector["variant"]], vector["seed"], 1)
    assert [" ".join(card_names(pack)) for pack in packs] == vector["deal"]
    table = Round.deal(vector["variant"], vector["seed"], 1, vector["stop_calls"])
    for seat, legal, faults, entry, counters in vector["steps"]:
        assert table.turn == seat
        assert sorted(map(str, table.legal_moves())) == legal.split()
        assert {f"{move}:{duty.rule}" for move, duty in table.faults.items()} == set(faults.split())
        assert [table.shuffles, *table.idle, table.turns] == counters
        table.play(entry)
    assert (table.end, list(table.points)) == (vector["end"], vector["points"])
