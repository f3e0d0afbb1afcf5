"""A match with house rules: its record, its requests, and the house bots that play it."""

import json
from importlib import import_module

import msgspec
import pytest

from bots import house
from bots.cli.replay import steps_of
from bots.protocol import encode
from bots.record import Player, RecordError, pack, read_records, to_json, unpack
from bots.referee import Referee
from bots.sdk import View
from bots.sdk.plans import Follower
from bots.verify import verify
from games.russian_bank.house_rules import PRESETS

PLAYERS = (Player("ada", "bot"), Player("bob", "bot"))
RULES = {"reserve_size": 11, "plays_from_waste": True}


def played(variant, rules, bot="greedy", decisions=10_000):
    """The bot is given each request as it would read it, and an illegal answer raises."""
    referee = Referee(variant, "house rules", PLAYERS, None, rules=rules)
    followers = [Follower(import_module(f"bots.house.{bot}.main").choose) for _ in PLAYERS]
    referee.play_forced()
    while not referee.result and sum(referee.decisions) < decisions:
        view = msgspec.json.decode(encode(referee.request(1.0, 0.0)), type=View)
        assert view.sample().legal_moves() == referee.round.legal_moves()
        referee.answer(followers[view.seat].answer(view).move)
        referee.play_forced()
    return referee


@pytest.fixture(scope="module")
def record():
    return played("crapette", RULES).record()


def test_the_record_carries_the_rules_in_a_format_that_older_readers_refuse(record):
    written = json.loads(to_json(record))
    assert (written["format"], written["variant"], written["rules"]) == (2, "crapette", RULES)
    assert unpack(pack(record)) == next(read_records(to_json(record))) == record
    verify(record)


@pytest.mark.parametrize("rules", [None, {}, {"reserve_size": 13}])
def test_a_plain_game_has_no_rules_in_its_record_or_its_requests(rules):
    referee = Referee("crapette", "plain", PLAYERS, rules=rules)
    assert to_json(referee.record()).startswith(b'{"format":1,"variant":"crapette","seed":')
    assert b"rules" not in encode(referee.request(1.0, 0.0))


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"format": 1, "rules": None}, "round 1, move"),
        ({"rules": RULES | {"reserve_size": 12}}, "round 1, move"),
        ({"rules": RULES | {"going_out_bonus": 5}}, "the points should be"),
        ({"rules": RULES | {"jokers": True}}, "'jokers' is not a house rule"),
        ({"format": 1}, "the format should be 2"),
    ],
)
def test_a_record_does_not_verify_under_other_rules(record, change, complaint):
    with pytest.raises(RecordError, match=complaint):
        verify(msgspec.structs.replace(record, **change))


def test_the_terminal_replay_follows_the_rules_and_says_what_they_are(record):
    deal, *_, last = steps_of(record)
    assert deal.table.variant.title == "Crapette with house rules"
    assert "The reserve has 11 cards." in deal.caption
    assert last.table.points == record.result.scores


@pytest.mark.parametrize("bot", house.NAMES)
@pytest.mark.parametrize(
    ("variant", "rules"),
    [
        ("crapette", PRESETS["french"].rules),
        ("crapo", {"reserve_size": 48, "duties": "none"}),
        ("russian-bank", {"reserve_size": 1, "moves_runs": True, "plays_from_waste": True}),
    ],
)
def test_a_house_bot_plays_any_house_rules(bot, variant, rules):
    referee = played(variant, rules, bot, decisions=40)
    assert referee.result or sum(referee.decisions) == 40
