"""What is stored for showing a table, so that viewing it needs no referee and no seed."""

from typing import NotRequired, TypedDict

from games.russian_bank import Round
from games.russian_bank.moves import DISCARD, DRAW, PASS, REVEAL, STOPS
from ladder.cards import assistance, runs
from ladder.cards.frame_recorder import FrameRecorder
from ladder.cards.frames import Ending, Frame

FRAMES_KEPT = 60


class Choices(TypedDict):
    """What the seat to move is offered.

    With Stop calls, a person's `moves` are all the moves that fit, including the faults.
    `runs` are played as their single moves, and one that breaks a duty is among the `faults`.
    `why_not` is for draw, discard, pass and reveal, and for a person's `faults`.
    `due`, `shortcuts` and `automatic` are only for a person at a table without Stop calls.
    """

    moves: list[str]
    runs: list[str]
    faults: list[str]
    why_not: dict[str, str]
    due: NotRequired[assistance.Due | None]
    shortcuts: NotRequired[list[assistance.Shortcut]]
    automatic: NotRequired[str | None]


class Snapshot(TypedDict):
    frames: list[Frame]
    rounds: list[Ending]
    choices: Choices
    why_not_stop: list[str | None]
    take_back_to: list[int | None]


def snapshot_of(referee: FrameRecorder, frames: list[Frame], inherited: int) -> Snapshot:
    """The snapshot after `frames`. The first `inherited` entries were played in another match."""
    round_ = referee.round
    return Snapshot(
        frames=frames[-FRAMES_KEPT:],
        rounds=referee.endings.copy(),
        choices=choices_at(round_, is_bot=referee.players[round_.turn].kind == "bot"),
        why_not_stop=[round_.why_not(stop) for stop in STOPS],
        take_back_to=[_before_last_move(referee, seat, inherited) for seat in (0, 1)],
    )


def choices_at(round_: Round, is_bot: bool) -> Choices:
    may_fault = round_.calls is not None and not is_bot
    faults = [] if may_fault else list(round_.faults)
    explained = [DRAW, DISCARD, PASS, REVEAL, *([] if is_bot else faults)]
    fitting_runs = {} if is_bot else runs.fitting(round_)
    reasons = {move: round_.why_not(move) for move in explained} | fitting_runs
    choices = Choices(
        moves=list(map(str, round_.fitting_moves() if may_fault else round_.legal_moves())),
        runs=[str(run) for run, refusal in fitting_runs.items() if not refusal],
        faults=list(map(str, [*faults, *filter(fitting_runs.get, fitting_runs)])),
        why_not={str(move): str(reason) for move, reason in reasons.items() if reason},
    )
    if round_.calls is None and not is_bot:
        choices["due"] = assistance.due_move(round_)
        choices["shortcuts"] = assistance.shortcuts(round_)
        choices["automatic"] = assistance.automatic_move(round_)
    return choices


def _before_last_move(referee: FrameRecorder, seat: int, inherited: int) -> int | None:
    """The number of entries before the seat's last move, unless a card has been turned up since."""
    undoable = range(referee.entries - 1, max(referee.undo_limit, inherited) - 1, -1)
    latest_first = zip(undoable, reversed(referee.history), strict=False)
    return next((before for before, entry in latest_first if entry.seat == seat), None)
