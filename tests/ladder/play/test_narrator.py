"""A table shows only what the narrator has made a frame of."""

import pytest

from bots.house.greedy.main import choose
from bots.sdk import selfplay
from ladder.play.narrator import Narrator


@pytest.mark.parametrize("way", ["play", "answer"])
def test_each_entry_has_its_frame_however_it_was_played(way):
    record = selfplay.play(choose, choose, "russian-bank", "frames", target=None)
    narrator, moves = Narrator(record), record.rounds[0].moves
    while not narrator.result:
        getattr(narrator, way)(moves[narrator.entries])
        narrator.play_forced()
    assert [frame["move"] for frame in narrator.take_frames()] == moves
