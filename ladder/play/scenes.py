"""What is stored for showing a table, so that looking at one needs no referee and no seed."""

from typing import TypedDict

from games.russian_bank import Round
from games.russian_bank.moves import DISCARD, DRAW, PASS, REVEAL, STOPS
from ladder.play import runs
from ladder.play.frames import Ending, Frame
from ladder.play.narrator import Narrator

FRAMES_KEPT = 60


class Choices(TypedDict):
    """What the seat to move is offered.

    At a Stop table a person's `moves` are all that fit, and the faults aren't told apart.
    `runs` are played as their single moves. `why_not` is for draw, discard, pass and reveal.
    """

    moves: list[str]
    runs: list[str]
    faults: list[str]
    why_not: dict[str, str]


class Scene(TypedDict):
    frames: list[Frame]
    rounds: list[Ending]
    choices: Choices
    why_not_stop: list[str | None]
    take_back_to: list[int | None]


def scene_of(referee: Narrator, frames: list[Frame], inherited: int) -> Scene:
    """The scene after `frames`. The first `inherited` entries were played in another match."""
    table = referee.round
    return Scene(
        frames=frames[-FRAMES_KEPT:],
        rounds=referee.endings.copy(),
        choices=_choices(table, is_bot=referee.players[table.turn].kind == "bot"),
        why_not_stop=[table.why_not(stop) for stop in STOPS],
        take_back_to=[_before_last_move(referee, seat, inherited) for seat in (0, 1)],
    )


def _choices(table: Round, is_bot: bool) -> Choices:
    may_fault = table.calls is not None and not is_bot
    reasons = {str(move): table.why_not(move) for move in (DRAW, DISCARD, PASS, REVEAL)}
    return Choices(
        moves=list(map(str, table.fitting_moves() if may_fault else table.legal_moves())),
        runs=[] if is_bot else list(map(str, runs.possible(table))),
        faults=[] if may_fault else list(map(str, table.faults)),
        why_not={move: words for move, words in reasons.items() if words},
    )


def _before_last_move(referee: Narrator, seat: int, inherited: int) -> int | None:
    """The entries before the seat's last move, unless a card has been turned up since."""
    unsealed = range(referee.entries - 1, max(referee.sealed, inherited) - 1, -1)
    latest_first = zip(unsealed, reversed(referee.history), strict=False)
    return next((before for before, entry in latest_first if entry.seat == seat), None)
