"""The replay viewer's data for a finished match, one round at a time."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import accumulate
from typing import NotRequired, TypedDict

from bots.log import Log
from bots.record import Record
from ladder.cards.display import frame_for_display
from ladder.cards.frame_recorder import FrameRecorder
from ladder.cards.frames import Frame
from ladder.cards.turning_points import TurningPoint, turning_points


class Outline(TypedDict):
    """`scores` are each seat's before the first round and after every one."""

    names: list[str]
    target: int | None
    rounds: int
    scores: list[list[int]]


class RoundData(TypedDict):
    """A round from its deal on. `notes` has what bots printed, by the number of the move."""

    frames: list[Frame]
    notes: dict[int, list[str]]
    turning_points: NotRequired[list[list[TurningPoint]]]


def outline_of(record: Record) -> Outline:
    points = [[each.points[seat] for each in record.rounds] for seat in (0, 1)]
    return Outline(
        names=[player.name for player in record.players],
        target=record.target,
        rounds=len(record.rounds),
        scores=[list(accumulate(each, initial=0)) for each in points],
    )


def round_data(
    record: Record, number: int, logs: Mapping[int, Log], *, review: bool = False
) -> RoundData:
    """Round `number` of a record, with the logs that the viewer may read, by seat.

    A `review` adds each seat's turning points, which take a search to find.
    """
    recorder = FrameRecorder.after(
        record, sum(len(each.moves) for each in record.rounds[: number - 1])
    )
    lines, first_frame, deal = _by_decision(logs), recorder.frame(), recorder.round.copy()
    notes: defaultdict[int, list[str]] = defaultdict(list)
    moves = record.rounds[number - 1].moves
    for played, move in enumerate(moves, 1):
        seat, decision = recorder.turn, recorder.decisions[recorder.turn]
        recorder.play(move)
        if recorder.decisions[seat] > decision:
            notes[played] += lines[seat, decision]
    if number == len(record.rounds):  # the decision that a bot never finished, as at a crash
        for seat in logs:
            notes[len(moves)] += lines[seat, recorder.decisions[seat]]
    frames = [frame for frame in recorder.take_frames() if frame["round"] == number]
    data = RoundData(
        frames=list(map(frame_for_display, [first_frame, *frames])),
        notes={move: printed for move, printed in notes.items() if printed},
    )
    if review:
        data["turning_points"] = turning_points(deal, moves)
    return data


def _by_decision(logs: Mapping[int, Log]) -> defaultdict[tuple[int, int | None], list[str]]:
    lines = defaultdict(list)
    for seat, log in logs.items():
        for decision, line in log.lines():
            lines[seat, decision].append(line)
    return lines
