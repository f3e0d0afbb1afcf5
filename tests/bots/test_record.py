import gzip
import json
import statistics
import tracemalloc

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bots.house.greedy.main import choose as greedy
from bots.record import Player, RecordError, pack, public, read_records, to_json, unpack
from bots.referee import Referee
from bots.sdk.selfplay import play
from games.russian_bank import VARIANTS
from tests.vectors import MATCHES, MATCHES_FILE

RECORDS = list(read_records(MATCHES_FILE.read_bytes()))
LINE = json.dumps(MATCHES[-1], ensure_ascii=False)
INDENTED = json.dumps(MATCHES[-1], indent=2, ensure_ascii=False).replace("\n", "\r\n")
PLAYERS = (Player('"a","b"\0', "person"), Player("b", "bot", "f00d"))


def test_records_are_written_as_they_were_read():
    assert [json.loads(to_json(record)) for record in RECORDS] == MATCHES


@pytest.mark.parametrize(
    ("data", "count"),
    [
        *[(INDENTED.encode(code), 1) for code in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")],
        (f"\n{LINE}\r\n\r\n{LINE}\n".encode(), 2),
        (LINE.encode("utf-8-sig") * 2, 2),
        (f"[{INDENTED}, {LINE}]".encode(), 2),
        (gzip.compress(LINE.encode("utf-16")), 1),
        (json.dumps(json.loads(LINE, parse_int=float)).encode(), 1),
        (json.dumps(MATCHES[-1] | {"site": "elsewhere"}).encode(), 1),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_file_is_read_however_it_was_saved(data, count):
    assert list(read_records(data)) == [RECORDS[-1]] * count


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b" \n", "no record"),
        (LINE.encode()[:900], "not valid JSON.*line 1"),
        (b"\x89PNG\r\n", "not text"),
        (b"[" * 100_000, "not valid JSON"),
        (gzip.compress(LINE.encode())[:-20], "gzip file is damaged"),
        (gzip.compress(b" " * 100_001), "more than 100,000 bytes"),
        (json.dumps(MATCHES[-1] | {"format": 3}).encode(), "in a newer format"),
        (json.dumps(MATCHES[-1] | {"target": 0}).encode(), r"\$\.target"),
        (json.dumps(MATCHES[-1] | {"seed": "\ud800"}).encode(), "not a match record"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_broken_file_gets_a_reason(data, words):
    with pytest.raises(RecordError, match=words):
        list(read_records(data, limit=100_000))


@pytest.mark.parametrize("size", [4, 7, 61])
def test_it_makes_no_difference_where_a_file_is_cut_into_chunks(size, monkeypatch):
    monkeypatch.setattr("bots.record.reading._CHUNK", size)
    text = f"[{INDENTED}, {LINE}] []\n{json.dumps(MATCHES[-1] | {'x': [-1.5e-7, '😀', True]})}"
    for data in (text.encode(), gzip.compress(text.encode("utf-16"))):
        assert list(read_records(data)) == [RECORDS[-1]] * 3
    with pytest.raises(RecordError, match=f"line 3 column {len(LINE) + 3}$"):
        list(read_records(f"{LINE}\n\n[{LINE} {LINE}]".encode()))


@pytest.mark.parametrize("start", [b"", b'{"seed": "', b'[{"rounds": ['])
def test_one_endless_match_is_refused(start, monkeypatch):
    monkeypatch.setattr("bots.record.json_stream._MAX_CHARACTERS", 100_000)
    with pytest.raises(RecordError, match="too long for one match"):
        list(read_records(start + b" " * 300_000))


@pytest.mark.parametrize("shape", ["{}\n", "[{}]"])
def test_memory_follows_one_match_and_not_the_file(shape, tmp_path):
    padded = json.dumps(MATCHES[-1] | {"padding": "x" * 50_000})
    text = shape.format((",\n" if "[" in shape else "\n").join([padded] * 200))
    (tmp_path / "many").write_bytes(gzip.compress(text.encode(), 1))
    tracemalloc.start()
    try:
        assert sum(1 for _ in read_records(tmp_path / "many")) == 200
        assert tracemalloc.get_traced_memory()[1] < len(text) / 10
    finally:
        tracemalloc.stop()


@settings(deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(st.sampled_from([b"", b"\x1f\x8b", b"\xff\xfe", b"\x01", b"\x01x\x9c"]), st.binary())
def test_noise_is_never_a_record(start, noise):
    with pytest.raises(RecordError):
        list(read_records(start + noise))
    with pytest.raises(RecordError):
        unpack(start + noise)


def test_storing_loses_nothing():
    for record in [*RECORDS, Referee("crapo", "just dealt", PLAYERS).record()]:
        assert unpack(pack(record)) == record


def test_what_was_once_stored_stays_readable():
    stored = bytes.fromhex(
        "01789c3d90514ec4300c447b167f1729096c4bf6001c805fb45ab9b1b354a44995a4bb4255ef8e5b047f33d6"
        "93c79e157cca135638eb16ee98478ca2c1659cb9566e0a3389ffe2b91efa5a3ed19c3a19f5d6abbec381485b"
        "ec4f8686de74fde0bd37de2a6374a7491b458c565b4fe8d0784fde991787afce764dc57c63097b56aa8552d3"
        "7c75184281b3c750b88539e03767f11f2b449c583211b6f6df0cb05d5ac86989f40b4de9cebb82f7a7b78632"
        "3e1a1a8bc34c201c47f9232e21c8e234c6ba83aa559763079725c8252b3cc618391f65149732ff513b832545"
        "8995e1788bd2cab6fd003caa6554"
    )
    referee = Referee.resume(unpack(stored))
    assert (referee.seed, referee.entries, referee.result.reason) == ("kept", 3, "resigned")


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_greedy_match_is_stored_in_under_4_kb(variant):
    sizes = [len(pack(play(greedy, greedy, variant, f"size-{n}"))) for n in range(3)]
    assert statistics.median(sizes) < 4000


def test_the_seed_and_the_deals_are_public_only_once_there_is_a_result():
    referee = Referee("crapette", "top secret", PLAYERS)
    shown = json.loads(to_json(public(referee.record())))
    assert "seed" not in shown
    assert shown["rounds"] == [{"moves": [], "end": None, "points": [0, 0]}]
    referee.resign(0)
    assert public(referee.record()) == referee.record()
