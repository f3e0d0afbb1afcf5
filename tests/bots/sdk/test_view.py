import random
from itertools import islice

import pytest

from bots.record import read_records
from bots.referee import Referee
from bots.sdk import View
from bots.sdk.selfplay import decisions
from tests.vectors import MATCHES_FILE

RECORDS = [record for record in read_records(MATCHES_FILE.read_bytes()) if not record.stop_calls]


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record.seed)
def test_a_sample_looks_just_like_the_real_round(record):
    referee = Referee.at_start_of(record)
    for _ in islice(referee.replay(record), 0, None, 7):
        real, request = referee.round, referee.request(1, 0)
        referee.round = View.of(request).sample()
        assert referee.request(1, 0) == request
        referee.round = real


def test_samples_differ_but_follow_from_the_request_unless_given_a_source_of_chance():
    (first, _), (second, _) = islice(decisions(RECORDS[0], seat=0), 2)
    assert first.sample().key() == first.sample().key()
    assert first.rng().random() != second.rng().random()
    rng = random.Random(1)
    assert len({first.sample(rng).key() for _ in range(5)}) == 5


def test_a_records_decisions_pair_each_view_with_the_move_made():
    pairs = list(decisions(RECORDS[-1]))
    assert {view.seat for view, _ in pairs} == {0, 1}
    for view, move in pairs:
        assert move in view.legal
        assert (view.mine, view.theirs) == (view.players[::-1] if view.seat else view.players)
