"""What holds in every position, checked along seeded games."""

import copy
import pickle
import random
from collections import Counter
from itertools import islice

import pytest

from games.russian_bank import VARIANTS, Move, Round, card_name, places
from games.russian_bank.moves import ALL_MOVES
from tests.games.positions import play, position, refusal, side, state, wander
from tests.vectors import ROUNDS

each_variant = pytest.mark.parametrize("variant", VARIANTS)


def all_cards(table):
    founded = [card for top in table.foundations for card in range(top - top % 13, top)]
    return Counter([*b"".join(table.piles), *founded])


@each_variant
def test_there_are_always_104_cards_and_the_round_ends(variant):
    for seed in range(8):
        table = Round.deal(variant, f"cards-{seed}")
        for _ in wander(table, seed):
            assert all_cards(table) == dict.fromkeys(range(52), 2)
        assert table.end in ("win", "stalemate")
        assert min(table.points) == 0


@each_variant
def test_a_move_is_forced_when_it_is_the_only_legal_one(variant):
    table = Round.deal(variant, "forced")
    for _ in wander(table, 0):
        legal = table.legal_moves()
        assert table.forced_move() is (legal[0] if len(legal) == 1 else None)
    assert table.forced_move() is None


@each_variant
@pytest.mark.parametrize("choice", [0, -1])
def test_the_round_ends_for_the_most_stubborn_players(variant, choice):
    table = Round.deal(variant, seed="demo", number=1)
    for _ in range(200_000):
        if not table.is_over:
            table.play(table.legal_moves()[choice])
    assert table.is_over


@each_variant
def test_legal_moves_depend_on_the_position_alone_with_shuffles_last(variant):
    table = Round.deal(variant, "order")
    for _ in wander(table, 1):
        moves = table.legal_moves()
        assert moves == sorted(moves, key=lambda move: move.is_shuffle)
        assert {*moves, *table.faults} == set(table.fitting_moves())
        afresh = table.copy()
        afresh.restore(Round(table.variant).snapshot())
        afresh.set_piles(table.piles.copy())
        assert afresh.snapshot()[:5] == table.snapshot()[:5]


@each_variant
def test_exactly_the_moves_that_are_not_legal_have_a_reason(variant):
    table = Round.deal(variant, "reasons")
    for _ in islice(wander(table, 2), 0, None, 60):
        assert {move for move in ALL_MOVES if not table.why_not(move)} == set(table.legal_moves())


@pytest.mark.parametrize(
    "duplicate", [Round.copy, copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_a_copy_is_independent(duplicate):
    table = Round.deal("crapo", "copies", stop_calls=True)
    for _ in islice(wander(table, 3), 0, 200, 40):
        before, twin = state(table), duplicate(table)
        assert state(twin) == before
        assert list(wander(twin, 4))
        assert state(table) == before


def test_changing_the_list_of_legal_moves_changes_nothing():
    table = position("crapette")
    table.legal_moves().append(Move.parse("R-F"))
    assert refusal(table, "R-F").rule == "3.1"


@pytest.mark.parametrize("vector", ROUNDS[::5], ids=lambda vector: vector["seed"])
def test_undo_takes_back_any_entry_all_the_way(vector):
    table = Round.deal(vector["variant"], vector["seed"], 1, vector["stop_calls"])
    states = []
    for index, step in enumerate(vector["steps"]):
        states.append(state(table))
        table.play(step[3])
        if index % 50 == 49:
            table.undo()
            assert state(table) == states[-1]
            table.play(step[3])
    while states:
        table.undo()
        assert state(table) == states.pop()
    with pytest.raises(IndexError, match="no move to take back"):
        table.undo()


def test_the_key_takes_no_notice_of_which_house_is_which():
    def key(houses, **counters):
        return position("crapo", houses, **counters).key()

    assert key(["9S 8H", "", "4C"]) == key(["4C", "9S 8H", ""], shuffles=3)
    different = [key(["9S 8H", "9C"], **each) for each in ({}, {"turn": 1}, {"revealed": True})]
    assert len({*different, key(["9S", "9C 8H"]), key(["9S 8H", "9C"], drawn="2C")}) == 5


@each_variant
def test_a_move_turns_up_a_card_just_when_fewer_are_unseen_after_it(variant):
    table = Round.deal(variant, "turning")
    for move in wander(table, 5):
        after = play(table.copy(), str(move))
        assert table.turns_up_card(move) == (after.unseen() != table.unseen())
        if str(move) == "draw":
            assert table.card_of(move) == after.drawn


@each_variant
def test_nothing_that_a_player_sees_depends_on_the_order_of_hidden_cards(variant):
    def seen(table):
        reasons = [table.why_not(move) for move in ("draw", "reveal", "R-F", "pass")]
        return str(table), table.unseen(), table.fitting_moves(), table.faults, reasons

    table, rng = Round.deal(variant, "hidden"), random.Random(6)
    for _ in islice(wander(table, 6), 0, None, 5):
        twin = table.copy()
        for seat in (0, 1):
            stock, reserve = places.HIDDEN_STOCK + seat, places.HIDDEN_RESERVE + seat
            hidden = twin.piles[stock] + twin.piles[reserve]
            hidden, size = bytes(rng.sample(hidden, len(hidden))), len(twin.piles[stock])
            twin.piles[stock], twin.piles[reserve] = hidden[:size], hidden[size:]
        assert seen(twin) == seen(table)


def test_the_card_of_a_run_is_its_highest():
    table = position("crapette", ["9S 8H 7C", ""], me=side(stock="2C"))
    assert card_name(table.card_of(Move.parse("H1-H2x2"))) == "8H"
