import json
from hashlib import sha256
from itertools import islice

import pytest

from bots.protocol import encode
from bots.record import Player, Result, read_records
from bots.referee import Referee, requests
from bots.verify import verify
from games.russian_bank import VARIANTS, IllegalMove, MalformedMove, Round, card_names, parse_pile
from games.russian_bank.scoring import outcome
from tests.games.positions import play, position, side
from tests.vectors import MATCHES_FILE

RECORDS = list(read_records(MATCHES_FILE.read_bytes()))
BOTS = (Player("north", "bot"), Player("south", "bot"))
FIELDS = """protocol variant seat round scores target stop_calls opponent decision time_left
increment bot_seed history last_round houses foundations drawn players unseen shuffles revealed idle
turns legal"""


def first_moves(referee):
    """Play `legal[0]` to the end, yielding each request."""
    referee.play_forced()
    while not referee.result:
        request = referee.request(10.0, 0.01)
        yield request
        referee.answer(request.legal[0])
        referee.play_forced()


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record.seed)
def test_a_recorded_match_comes_out_the_same(record):
    assert Referee.resume(record).record() == record


def test_a_request_has_the_fields_of_the_protocol():
    referee = Referee("crapette", "demo", (Player("ann", "person"), Player("greedy", "bot")))
    line = encode(next(each for each in first_moves(referee) if each.seat == 1))
    request = json.loads(line)
    assert (list(request), line.count(b"\n")) == (FIELDS.split(), 1)
    assert request["opponent"] == {"name": "ann", "kind": "person"}
    assert request["bot_seed"] == int(sha256(b"demo:bot:1").hexdigest()[:8], 16)
    assert list(request["history"][0]) == ["seat", "move", "card"]
    assert " ".join(request["players"][0]) == "reserve reserve_hidden stock stock_known waste"


@pytest.mark.parametrize("variant", VARIANTS)
def test_requests_tell_each_seat_the_whole_match(variant):
    referee = Referee(variant, "told", BOTS, target=120)
    asked = list(first_moves(referee))
    rounds = referee.record().rounds
    assert len(rounds) > 1
    for seat in (0, 1):
        mine = [request for request in asked if request.seat == seat]
        assert [request.decision for request in mine] == list(range(len(mine)))
        for number, recorded in enumerate(rounds, 1):
            told = [entry.move for each in mine if each.round == number for entry in each.history]
            assert told == recorded.moves[: len(told)] != []
    for request in asked:
        assert len(request.legal) > 1
        hidden = [it.reserve_hidden + it.stock - len(it.stock_known) for it in request.players]
        assert list(map(len, request.unseen)) == ([sum(hidden)] if variant == "crapo" else hidden)
    assert asked[0].last_round is None
    assert (asked[-1].last_round.end, asked[-1].last_round.points) == (
        rounds[-2].end,
        rounds[-2].points,
    )
    assert [request for request, _ in requests(referee.record())] == asked
    assert {request.seat for request, _ in requests(referee.record(), 1)} == {1}


def test_a_request_has_each_counter_under_its_own_name():
    referee = Referee("crapette", "counters", BOTS, target=120)
    referee.round = position("crapette", turn=1, shuffles=2, revealed=True, idle=(3, 4), turns=5)
    referee.number, referee.scores, referee.decisions = 6, (7, 8), [9, 10]
    expected = {"seat": 1, "shuffles": 2, "revealed": True, "idle": (3, 4), "turns": 5, "round": 6}
    expected |= {"scores": (7, 8), "decision": 10, "time_left": 11, "increment": 12, "target": 120}
    request = referee.request(11, 12)
    assert {name: getattr(request, name) for name in expected} == expected


def test_history_names_the_card_moved_or_turned_up():
    referee = Referee("crapette", "cards", BOTS)
    referee.round = position("crapette", ["9S 8H"], side("7C", stock="2D"), stop_calls=True)
    for entry in ("R-H1", "draw", "discard"):
        referee.play(entry)
    assert [entry.card for entry in referee.history] == ["7C", "2D", "2D"]


def test_a_request_does_not_tell_the_order_of_hidden_cards():
    referee, twin = Referee("crapo", "hidden", BOTS), Referee("crapo", "hidden", BOTS)
    pack = referee.record().rounds[0].deal
    packs = [parse_pile(cards) for cards in pack]
    swapped = [it[:1] + it[-13:] + it[14:-13] + it[1:14] for it in packs]
    twin.round = Round.from_packs(VARIANTS["crapo"], swapped)
    assert twin.round.key() != referee.round.key()
    assert encode(twin.request(1, 0)) == encode(referee.request(1, 0))


def test_a_match_resumes_at_any_point_as_it_was():
    referee = Referee("crapo", "resume", BOTS, target=100)
    for request in islice(first_moves(referee), 0, None, 97):
        resumed = Referee.resume(referee.record())
        assert (resumed.request(10.0, 0.01), resumed.entries) == (request, referee.entries)


def test_forced_moves_can_be_played_for_one_seat_alone():
    referee = Referee("crapette", "forced", BOTS)
    referee.round = position("crapette")
    referee.play_forced(seat=1)
    assert referee.entries == 0
    referee.play_forced(seat=0)
    assert (referee.entries, referee.turn) == (2, 1)


@pytest.mark.parametrize(
    ("end", "result"),
    [
        (lambda it: it.forfeit(0, "time", "Slow."), Result(1, (0, 0), "forfeit", "time", "Slow.")),
        (lambda it: it.resign(1), Result(0, (0, 0), "resigned")),
        (lambda it: it.time_out(0), Result(1, (0, 0), "timeout")),
        (lambda it: it.abort(), Result(None, (0, 0), "aborted")),
    ],
)
def test_a_match_cut_short_stays_so(end, result):
    referee = Referee("crapette", "short", BOTS)
    request = list(islice(first_moves(referee), 5))[-1]
    end(referee)
    verify(referee.record())
    assert Referee.resume(referee.record()).result == referee.result == result
    for again in (lambda: referee.play(request.legal[0]), referee.abort):
        with pytest.raises(IllegalMove, match="the match is over"):
            again()


def test_a_refused_entry_leaves_no_trace():
    referee = Referee("crapette", "refused", BOTS)
    before = referee.record(), referee.request(1, 0)
    with pytest.raises(IllegalMove):
        referee.play("pass")
    with pytest.raises(MalformedMove):
        referee.play("fold")
    assert (referee.record(), referee.request(1, 0)) == before


def test_7_6_at_a_stop_table_only_a_person_may_fault():
    for kind in ("person", "bot"):
        referee = Referee("crapette", "stop", (Player("a", kind), BOTS[1]), stop_calls=True)
        referee.round = position("crapette", ["AS"], stop_calls=True)
        for answer in ("draw", "misplay", "stop0"):
            with pytest.raises(IllegalMove):
                referee.answer(answer)
        if kind == "bot":
            with pytest.raises(IllegalMove, match="a foundation play comes first: AS"):
                referee.play("draw")
        else:
            referee.play("draw")
            referee.play("stop1")
            assert card_names(referee.round.foundations) == ("AS",)
            assert [entry.seat for entry in referee.history] == [0, 1]


@pytest.mark.parametrize(
    ("rounds", "scores", "target", "ending"),
    [
        (5, (299, 0), 300, None),
        (5, (120, 300), 300, (1, "target")),
        (99, (7, 3), 300, None),
        (100, (7, 3), 300, (0, "round-limit")),
        (100, (7, 7), 300, (None, "round-limit")),
        (100, (300, 7), 300, (0, "target")),
        (1, (9, 0), None, (None, "single")),
    ],
)
def test_6_3_and_6_4_how_a_match_ends_after_a_stalemate(rounds, scores, target, ending):
    stalemate = play(position("crapette", turns=599), "draw discard")
    assert outcome(stalemate, rounds, scores, target) == ending


def test_6_3_the_hundredth_round_is_the_last():
    referee = Referee("crapette", "long", BOTS)
    while not referee.result:
        referee.round = position("crapette", me=side("5C"), them=side("5S"))
        referee.play("pass")
        referee.play("pass")
    assert (referee.result, len(referee.record().rounds)) == (
        Result(None, (0, 0), "round-limit"),
        100,
    )


def test_6_4_who_goes_out_wins_a_single_game():
    referee = Referee("crapette", "single", BOTS, target=None)
    referee.round = position("crapette", me=side("AS"))
    referee.play_forced()
    assert referee.result == Result(0, (34, 0), "single")
