"""House rules: what each option does, which are refused, and that any mix can be played."""

import random
from collections import Counter
from dataclasses import fields

import pytest

from games.russian_bank import VARIANTS, Round, RulesError, Variant, parse_pile, with_rules
from games.russian_bank.cards import PACK, RANK
from games.russian_bank.dealing import first_to_move
from games.russian_bank.house_rule_words import describe_rules
from games.russian_bank.house_rules import (
    DUTY_SETS,
    NUMBERS,
    OPTIONS,
    PRESETS,
    changed_rules,
    options_of,
)
from games.russian_bank.moves import MISPLAY, STOPS
from games.russian_bank.places import FOUNDATIONS
from tests.games.one_rule_apart import SHIPPED
from tests.games.positions import cards, play, position, refusal, side

VALUES = dict.fromkeys(OPTIONS, (False, True)) | {
    "reserve_size": (1, 7, 11, 13, 20, 48),
    "going_out_bonus": NUMBERS["going_out_bonus"],
    "duties": tuple(DUTY_SETS),
}
FRENCH = with_rules("crapette", PRESETS["french"].rules)


def test_every_option_is_a_field_of_variant():
    assert set(OPTIONS) <= {field.name for field in fields(Variant)}


@pytest.mark.parametrize("variant", SHIPPED, ids=lambda variant: variant.slug)
def test_rules_that_change_nothing_leave_the_variant_itself(variant):
    assert (variant.higher_card_starts, variant.stop_undoes_move) == (False, True)
    for rules in (None, {}, options_of(variant)):
        assert with_rules(variant.slug, rules) is variant


def test_only_what_differs_is_kept_and_always_in_one_order():
    rules = {"plays_from_waste": True, "moves_runs": True, "reserve_size": 11}
    changes = changed_rules("crapette", rules)
    assert list(changes.items()) == [("reserve_size", 11), ("plays_from_waste", True)]
    variant = with_rules("crapette", rules)
    assert (variant.slug, variant.title) == ("crapette", "Crapette with house rules")
    assert Round.deal(variant, "any").reserve_hidden(0) == 10


@pytest.mark.parametrize(
    ("name", "higher_starts", "from_waste", "duties", "undoes"),
    [
        ("french", True, True, ["5.3"], False),
        ("classic", False, False, ["5.2", "5.3", "5.6"], True),
    ],
)
def test_the_named_sets(name, higher_starts, from_waste, duties, undoes):
    preset = PRESETS[name]
    variant = with_rules(preset.variant, preset.rules)
    assert (variant.title, variant.reserve_size) == (preset.title, 13)
    assert (variant.moves_runs, variant.drawn_needs_space) == (False, False)
    assert (variant.higher_card_starts, variant.plays_from_waste) == (higher_starts, from_waste)
    assert ([duty.rule for duty in variant.duties], variant.stop_undoes_move) == (duties, undoes)


@pytest.mark.parametrize(
    ("reserves", "houses", "lower", "higher"),
    [
        ("AS KS", "2C 2C 2C 2C 2D 2D 2D 2D", 0, 1),
        ("9S 4H", "2C 2C 2C 2C 2D 2D 2D 2D", 1, 0),
        ("9S 9H", "2C 3C 2C 2C 2D 8D 2D 2D", 0, 1),
        ("9S 9H", "2C 2C 2C 2C 2D 2D 2D 2D", 0, 0),
    ],
)
def test_who_starts(reserves, houses, lower, higher):
    mine, theirs = reserves.split()
    piles = position("crapette", houses.split(), side(mine), side(theirs)).piles
    assert (first_to_move(piles), first_to_move(piles, True)) == (lower, higher)


def test_a_deal_lets_the_higher_card_start():
    assert {Round.deal(rules, "demo").turn for rules in ("crapette", FRENCH)} == {0, 1}


def test_a_refusal_does_not_blame_the_variant_for_a_house_rule():
    table = position(FRENCH, ["9D 8S", "TS", ""])
    assert str(refusal(table, "H1-H2x2")) == "in French Crapette cards move one at a time"


def with_ace_due(**drawing):
    usual = {"houses": ["2H AS", "6D"], "me": side("QD 5C", stock="9H 9D 4C"), "stop_calls": True}
    return position(FRENCH, **usual | drawing)


def test_a_call_that_undoes_nothing_sends_the_drawn_card_to_the_waste_and_passes_the_turn():
    table = play(with_ace_due(), "R-H2 draw stop1")
    assert [cards(pile) for pile in table.houses[:2]] == ["2H AS", "6D 5C"]
    assert (cards(table.waste(0)), table.foundations, table.drawn) == ("4C", b"", None)
    assert (table.turn, table.turns, str(table.upheld.move)) == (1, 1, "R-H2")
    assert (table.open_fault, table.calls.wrong_calls) == (None, (0, 0))


def test_after_the_offenders_turn_such_a_call_costs_the_caller_nothing():
    table = play(with_ace_due(), "draw discard")
    before = table.snapshot()
    assert play(table, "stop1").snapshot() == before
    assert (table.upheld.seat, table.calls.wrong_calls) == (0, (0, 0))


def test_nobody_goes_out_on_a_fault_though_earlier_moves_stand():
    table = play(with_ace_due(me=side("4D 5C")), "R-H2 R-H2")
    assert (table.is_over, table.turn, table.upheld.seat) == (False, 1, 0)
    assert (table.reserve(0), cards(table.houses[1])) == (parse_pile("4D"), "6D 5C")


@pytest.mark.parametrize(
    ("variant", "rules", "reason"),
    [
        ("crapette", {"jokers": True}, "'jokers' is not a house rule. Choose from reserve_size"),
        ("crapette", {"has_reveal": True}, "not a house rule"),
        ("crapette", {"reserve_size": 0}, "whole number from 1 to 48"),
        ("crapette", {"reserve_size": 49}, "whole number from 1 to 48"),
        ("crapette", {"reserve_size": True}, "whole number"),
        ("crapette", {"reserve_size": "11"}, "whole number"),
        ("crapette", {"going_out_bonus": 1001}, "from 0 to 1000"),
        ("crapette", {"moves_runs": 1}, "true or false"),
        ("crapette", {"moves_runs": None}, "true or false"),
        ("crapette", {"duties": ["5.3"]}, "one of none, foundations"),
        ("crapette", {"duties": "reserve-and-drawn"}, "Crapette has no reveal"),
        ("crapette", {"duties": "strict"}, "could never be loaded"),
        ("russian-bank", {"reserve_needs_space": True}, "could never be loaded"),
        ("crapo", {"duties": "none", "stop_undoes_move": False}, "could never end a turn"),
    ],
)
def test_bad_rules_are_refused_with_the_reason(variant, rules, reason):
    with pytest.raises(RulesError, match=reason):
        with_rules(variant, rules)


def test_every_value_has_words_of_its_own():
    sentences = [describe_rules({name: value})[0] for name in OPTIONS for value in VALUES[name]]
    assert len(set(sentences)) == len(sentences)


def all_cards(table):
    founded = [top - below for top in table.piles[FOUNDATIONS] for below in range(1, RANK[top])]
    return Counter(b"".join(table.piles)) + Counter(founded)


def random_entry(table, rng):
    """At a table with Stop calls: also faults, calls that are right and wrong, and misplays."""
    if table.calls and rng.random() < (0.3 if table.open_fault else 0.02):
        entry = rng.choice([*STOPS, MISPLAY])
        if not table.why_not(entry):
            return entry
    moves = table.fitting_moves() if table.calls and rng.random() < 0.2 else table.legal_moves()
    return rng.choice([move for move in moves if not move.is_shuffle] * 5 + moves)


def playable_mixes(slug, rng):
    while True:
        try:
            yield with_rules(slug, {name: rng.choice(VALUES[name]) for name in OPTIONS})
        except RulesError:
            continue


@pytest.mark.parametrize("stop_calls", [False, True])
@pytest.mark.parametrize("slug", VARIANTS)
def test_under_any_mix_every_round_ends_and_no_card_is_lost(slug, stop_calls):
    rng = random.Random(f"{slug} {stop_calls}")
    for number, variant in zip(range(15), playable_mixes(slug, rng), strict=False):
        table = Round.deal(variant, "playouts", number, stop_calls)
        for entries in range(20_000):
            table.play(random_entry(table, rng))
            if table.upheld or table.is_over or entries % 20 == 0:
                assert all_cards(table) == Counter(PACK * 2), variant
            if table.is_over:
                break
        assert table.end in ("win", "stalemate"), variant
