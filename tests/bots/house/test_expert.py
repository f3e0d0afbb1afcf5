import dataclasses
import random
from itertools import islice

import msgspec
import numpy as np
import pytest

from bots.house.expert import main as expert
from bots.house.expert.features import NEW_DRAWN, NOTHING_NEW, features
from bots.house.expert.network import Network
from bots.house.greedy.main import choose as greedy
from bots.sdk.selfplay import decisions, play
from games.russian_bank import VARIANTS, Round
from scripts.fit_expert import fit, product, untaught_layers
from tests.games.positions import position, side, wander

each_variant = pytest.mark.parametrize("variant", VARIANTS)


def in_a_hurry(view):
    return expert.choose(msgspec.structs.replace(view, time_left=1.0))


@pytest.mark.parametrize("variant", ["russian-bank", "crapette", "crapo"])
def test_even_in_a_hurry_it_beats_greedy(variant):
    assert play(in_a_hurry, greedy, variant, "expert", target=150).result.winner == 0


@pytest.mark.parametrize("slug", ["russian-bank", "crapette", "crapo"])
def test_a_new_variant_borrows_the_network_of_the_one_most_like_it(slug):
    assert expert.nearest_fitted(VARIANTS[slug]) == slug
    new = dataclasses.replace(VARIANTS[slug], slug="new", title="New", reserve_size=9)
    assert expert.nearest_fitted(new) == slug


def test_its_search_finds_the_way_out_through_a_known_stock(monkeypatch):
    # By the count alone: no fitted network has seen a position with most of the cards missing.
    by_count = Network(untaught_layers(VARIANTS["crapette"], np.random.default_rng(1)))
    monkeypatch.setattr(expert, "network_for", lambda _: by_count)
    me = side(known_stock="QS 8D 5C")
    table = position("crapette", ["6H", "TH 9C 8H", "9S"], me)
    for move in expert.best_plan(table, expert.EFFORTS[0][1]).moves:
        table.play(move)
    assert table.winner == 0


@pytest.mark.parametrize(
    ("target", "score", "goes_out"), [(None, 0, True), (300, 299, True), (300, 0, False)]
)
def test_it_never_holds_out_for_points_when_going_out_wins_the_match(
    monkeypatch, target, score, goes_out
):
    record = play(greedy, greedy, "crapette", "match point", None)
    view, _ = next(decisions(record, seat=0))
    view = msgspec.structs.replace(view, target=target, scores=(score, 0))
    table = position("crapette", ["6H"], side(), drawn="5C")
    monkeypatch.setattr(type(view), "sample", lambda _: table.copy())
    # This network thinks the world of any turn that it leaves to the opponent.
    monkeypatch.setattr(Network, "values", lambda _, sightings, __: [-500.0] * len(sightings))
    for move in expert.choose(view):
        table.play(move)
    assert (table.winner == 0) is goes_out


def test_it_looks_at_fewer_positions_as_its_clock_runs_down(monkeypatch):
    view = max(
        (view for view, _ in decisions(play(greedy, greedy, "crapette", "clock", None))),
        key=lambda view: len(view.legal),
    )
    judged, values = [], Network.values

    def counting(network, sightings, variant):
        judged[-1] += len(sightings)
        return values(network, sightings, variant)

    monkeypatch.setattr(Network, "values", counting)
    for time_left in (10.0, 3.0, 0.5):
        judged.append(0)
        plan = expert.choose(msgspec.structs.replace(view, time_left=time_left))
        assert str(plan[0]) in view.legal
    assert judged[0] > judged[1] > judged[2]


@each_variant
def test_a_guessed_card_does_not_tell(variant):
    record = play(greedy, greedy, variant, "guess", None)
    view = next(view for view, move in decisions(record) if move == "draw" and view.decision > 5)
    samples = [view.sample(random.Random(seed)) for seed in range(6)]
    for table in samples:
        table.play("draw")
    assert len({table.drawn for table in samples}) > 1
    rows = features([table.key() + NEW_DRAWN for table in samples], VARIANTS[variant])
    assert len(np.unique(rows, axis=0)) == 1


@each_variant
def test_values_are_exact_whatever_the_batch_or_the_precision(variant):
    table = Round.deal(variant, "exact")
    sightings = [table.key() + NOTHING_NEW for _ in islice(wander(table, 1), 0, None, 9)]
    network = expert.network_for(table.variant)
    together = network.values(sightings, table.variant)
    assert [network.values([each], table.variant)[0] for each in sightings] == together
    precise = Network([layer.astype(np.float64) for layer in network.layers])
    assert precise.values(sightings, table.variant) == together


def test_the_same_seed_fits_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr("scripts.fit_expert.STEPS", 5)
    monkeypatch.setattr("scripts.fit_expert.TURN_LIMIT", 6)

    def fitted(seed, name):
        fit(VARIANTS["crapo"], seed, generations=2, rounds=1, start=None, out=tmp_path / name)
        return np.concatenate([layer.ravel() for layer in Network.load(tmp_path / name).layers])

    first = fitted(1, "first.npz")
    assert np.array_equal(fitted(1, "again.npz"), first)
    assert not np.array_equal(fitted(2, "other.npz"), first)


def test_the_fit_does_not_depend_on_the_order_in_which_a_processor_adds():
    rng = np.random.default_rng(1)
    left, right = (rng.normal(0, 1, shape).astype(np.float32) for shape in [(50, 600), (600, 40)])
    order = rng.permutation(600)
    assert not np.array_equal(left[:, order] @ right[order], left @ right)
    assert np.array_equal(product(left[:, order], right[order]), product(left, right))
    assert product(left, right) == pytest.approx(left @ right, abs=1e-3)
