"""A table shows only what the recorder has made a frame of."""

import pytest

from bots.house.greedy.main import choose
from bots.sdk import selfplay
from ladder.cards.frame_recorder import FrameRecorder


@pytest.mark.parametrize("way", ["play", "answer"])
def test_each_entry_has_its_frame_however_it_was_played(way):
    record = selfplay.play(choose, choose, "russian-bank", "frames", target=None)
    recorder, moves = FrameRecorder(record), record.rounds[0].moves
    while not recorder.result:
        getattr(recorder, way)(moves[recorder.entries])
        recorder.play_forced()
    assert [frame["move"] for frame in recorder.take_frames()] == moves
