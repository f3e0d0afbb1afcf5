"""Every port, held to the Python engine through its driver."""

import json
import random
from functools import cache

import msgspec
import pytest

from bots.packages import RUNTIMES
from bots.ports import FOLDERS, VARIANT_SLUGS
from bots.protocol import encode
from bots.record import Player
from bots.referee import Referee
from bots.sdk import View
from bots.sdk.plans import Follower
from games.russian_bank import VARIANTS, Round
from games.russian_bank.dealing import deal_packs
from games.russian_bank.playing import TURN_LIMIT
from tests.bots.hosting import require_language
from tests.bots.ports import expected
from tests.bots.ports.drivers import DRIVERS, BuiltDriver, deal_command
from tests.bots.ports.published import COUNTS
from tests.vectors import ROUNDS

PLAYERS = (Player('Zoë "\\/\t€🂡', "person"), Player("second", "bot"))
each_variant = pytest.mark.parametrize("variant", VARIANT_SLUGS)


@pytest.fixture(scope="module", params=FOLDERS)
def driver(request, tmp_path_factory):
    require_language(request.param)
    return BuiltDriver(request.param, tmp_path_factory.mktemp(request.param))


def test_every_port_has_a_driver():
    assert DRIVERS.keys() == FOLDERS.keys() <= RUNTIMES.keys()


# Playing from a deal


def script_round(variant, seed, pick):
    """Yield each command of a round, with the position and the key that it leads to."""
    packs = deal_packs(VARIANTS[variant], seed, 1)
    table = Round.from_packs(VARIANTS[variant], packs)
    yield deal_command(variant, packs), expected.describe_position(table), table.key()
    while legal := table.legal_moves():
        table.play(move := pick(legal))
        yield f"play {legal.index(move)}", expected.describe_position(table), table.key()


def as_recorded(vector):
    entries = (entry for _, _, _, entry, _ in vector["steps"])
    return lambda legal: {str(move): move for move in legal}[next(entries)]


def at_random(seed, other_weight):
    """A shuffle has the weight 1. Few shuffles make a short round, and many reach rule 4.6."""
    rng = random.Random(seed)
    return lambda legal: rng.choices(legal, [1 if m.is_shuffle else other_weight for m in legal])[0]


@cache
def script_rounds(variant):
    vectors = [each for each in ROUNDS if each["variant"] == variant and not each["stop_calls"]]
    picks = {each["seed"]: as_recorded(each) for each in vectors}
    picks |= {f"ports-{weight}": at_random(weight, weight) for weight in (0.3, 1, 3, 10, 30, 100)}
    return [step for seed, pick in picks.items() for step in script_round(variant, seed, pick)]


def split_key(printed):
    position, _, key = printed.partition(";key=")
    return position, key


@each_variant
def test_every_position_of_the_vectors_and_of_playouts_agrees(driver, variant):
    commands, positions, keys = zip(*script_rounds(variant), strict=True)
    printed, their_keys = zip(*map(split_key, driver.ask(commands)), strict=True)
    for theirs, ours in zip(printed, positions, strict=True):
        assert theirs == ours
    # The two kinds of key tell the same positions apart.
    assert len(set(keys)) == len(set(their_keys)) == len(set(zip(keys, their_keys, strict=True)))


def test_those_rounds_reach_the_rare_cases():
    steps = [step for variant in VARIANT_SLUGS for step in script_rounds(variant)]
    _, positions, keys = zip(*steps, strict=True)
    text = "\n".join(positions)
    rare = ["shuffles=40;", "over=1;winner=-1;", "winner=0;", "winner=1;", "pass", "x5", "reveal!"]
    assert [case for case in rare if case not in text] == []
    houses = (position.partition("foundations=")[0] for position in positions)
    assert len(set(zip(keys, houses, strict=True))) > len(set(keys)), "no houses changed places"


def test_the_published_counts_agree(driver):
    for (variant, seed), counts in COUNTS.items():
        deal = deal_command(variant, deal_packs(VARIANTS[variant], seed, 1))
        depths = [f"perft {depth + 1}" for depth in range(len(counts))]
        assert driver.ask([deal, *depths])[1:] == counts


# Requests


@cache
def play_match(variant):
    """Return the requests to seat 0 of a match between the driver's bots, each with its answer."""
    referee = Referee(variant, "ports", PLAYERS[::-1], target=60)
    followers, asked = [Follower(expected.choose), Follower(expected.choose)], []
    referee.play_forced()
    while not referee.result:
        request = referee.request(9.875, 0.01)
        move = followers[request.seat].answer(View.of(request)).move
        asked += [(request, move)] * (request.seat == 0)
        referee.answer(move)
        referee.play_forced()
    return asked


@cache
def requests_with_stop_calls(variant):
    """The vectors' positions after a fault or a call, which no port can reach by playing."""
    requests = []
    for vector in (each for each in ROUNDS if each["variant"] == variant and each["stop_calls"]):
        people = PLAYERS[0], PLAYERS[0]  # since a bot may not make a fault
        referee = Referee(variant, vector["seed"], people, target=None, stop_calls=True)
        for _, _, _, entry, _ in vector["steps"]:
            requests.append(referee.request(10, 0))
            referee.play(entry)
    return requests


def as_sent(request):
    return encode(request).decode().rstrip()


def as_rewritten(request):
    """As another release might send it: keys reversed, escapes, spaces and unknown fields."""
    unknown = {"seat": [1, {"legal": '"]}\\'}, [], {}, None, True, False, -1.5e-7]}

    def rewrite(pairs):
        return {"later": unknown, **dict(reversed(pairs)), "last": 0}

    fields = json.loads(encode(request), object_pairs_hook=rewrite) | {"rules": None}
    return json.dumps(fields, separators=(" ,\t", " : ")).replace("/", "\\/")


def check_samples(driver, requests, write, moves=()):
    """Have each request read and sampled, and then these numbers of moves played."""
    plays = [f"play {number}" for number in moves]
    commands = [line for each in requests for line in (f"request {write(each)}", "sample", *plays)]
    printed = iter(driver.ask(commands))
    for request in requests:
        assert next(printed) == expected.describe_request(request)
        sample, _ = split_key(next(printed))
        table = expected.arrange_as_sampled(request, sample)
        assert sample == expected.describe_position(table)
        assert expected.describe_hidden(table) == expected.describe_hidden(
            View.of(request).sample()
        )
        for number in moves:
            if legal := table.legal_moves():
                table.play(legal[number % len(legal)])
            assert split_key(next(printed))[0] == expected.describe_position(table)


@each_variant
def test_the_vectors_with_stop_calls_agree_as_requests(driver, variant):
    check_samples(driver, requests_with_stop_calls(variant), as_sent)


@each_variant
def test_a_sample_plays_on_whatever_the_order_of_the_keys(driver, variant):
    requests = [request for request, _ in play_match(variant)]
    assert requests[-1].last_round
    check_samples(driver, requests[:: len(requests) // 25], as_rewritten, moves=range(20))


def test_the_limit_of_turns_ends_a_round(driver):
    request, _ = next(each for each in play_match("crapette") if "discard" in each[0].legal)
    request = msgspec.structs.replace(request, turns=TURN_LIMIT - 1)
    check_samples(driver, [request], as_sent, moves=[request.legal.index("discard")])


def test_samples_differ_but_depend_only_on_the_request(driver):
    request, _ = play_match("crapo")[0]
    changes = [{}, {"decision": 7}, {"bot_seed": 2**32 - 1}]
    lines = [as_sent(msgspec.structs.replace(request, **each)) for each in changes]
    commands = [command for line in lines for command in (f"request {line}", "sample", "sample")]
    printed = driver.ask(commands)
    assert len({*printed[1::3], *printed[2::3]}) == 6
    assert driver.ask(commands * 2) == printed * 2


def check_refused(driver, lines):
    printed = driver.ask(f"request {each}" for each in lines)
    assert [each.partition(" ")[0] for each in printed] == ["error:"] * len(lines)


def test_a_broken_request_is_an_error(driver):
    line = as_rewritten(play_match("crapette")[5][0])
    changes = [
        {"variant": "sprint"},
        {"rules": {"reserve_size": 7}},
        {"drawn": "1X"},
        {"houses": None},
    ]
    broken = [json.dumps(json.loads(line) | change) for change in changes]
    check_refused(driver, [*broken, "[]", "{}", *(line[:end] for end in range(1, len(line), 7))])


@pytest.mark.parametrize("driver", ["c"], indirect=True)
def test_no_request_can_overflow_an_array_in_c(driver):
    request = json.loads(as_sent(play_match("crapette")[5][0]))
    changes = [
        {"seat": 2},
        {"turns": 1e99},
        {"legal": []},
        {"houses": [["KS"] * 200] * 8},
        {"houses": request["houses"] * 2},
        {"unseen": [request["unseen"][0], []]},
        {"players": [each | {"reserve_hidden": 90} for each in request["players"]]},
    ]
    check_refused(driver, [json.dumps(request | change) for change in changes])


# The main loop


@each_variant
def test_it_follows_plans_as_the_sdk_does(driver, variant):
    requests, moves = zip(*play_match(variant), strict=True)
    answers = driver.ask(["", *map(as_sent, requests)], "bot")
    assert [json.loads(answer)["move"] for answer in answers] == list(moves)


def test_it_says_why_it_cannot_play_a_variant(driver):
    request = msgspec.structs.replace(play_match("crapette")[0][0], variant="sprint")
    done = driver.run([as_sent(request)], "bot")
    assert (done.returncode, done.stdout.strip()) == (1, "")
    assert "only russian-bank, crapette and crapo" in done.stderr
