"""A table with Stop calls, where faults are played and the opponent must catch them (section 7)."""

from dataclasses import dataclass, field, replace
from typing import Final

from games.russian_bank.duties import Duty
from games.russian_bank.errors import IllegalMove
from games.russian_bank.legality import faults
from games.russian_bank.moves import MISPLAY, STOPS, Move
from games.russian_bank.playing import apply, end_turn
from games.russian_bank.position import Position, Snapshot
from games.russian_bank.refusals import fault_refusal, misfit_refusal

WRONG_CALL_LIMIT: Final = 3
MISPLAY_LIMIT: Final = 3


@dataclass(frozen=True)
class Fault:
    """A move that `seat` made although `due` was due. `words` tell a player what was missed."""

    seat: int
    move: Move
    duty: Duty
    due: Move
    words: str
    before: Snapshot = field(repr=False)


@dataclass(frozen=True)
class Calls:
    """What section 7 keeps track of. `upheld` is the fault that the last entry brought to book."""

    open_fault: Fault | None = None
    upheld: Fault | None = None
    wrong_calls: tuple[int, int] = (0, 0)
    misplays: tuple[int, int] = (0, 0)


def refusal(position: Position, calls: Calls, entry: Move) -> IllegalMove | None:
    """Return why a table with Stop calls doesn't take this entry, or None if it does."""
    if entry in STOPS:
        if calls.wrong_calls[STOPS.index(entry)] >= WRONG_CALL_LIMIT:
            return IllegalMove("after three wrong calls there are no more in this round", "7.3")
        return None
    if entry is MISPLAY:
        if calls.misplays[position.turn] >= MISPLAY_LIMIT:
            return IllegalMove("after three misplays there are no more in this round", "7.5")
        return None
    return misfit_refusal(position, entry)


def enter(position: Position, calls: Calls, entry: Move) -> Calls:
    """Play an entry that the table takes, and return how the calls stand after it."""
    if entry in STOPS:
        return _call(position, calls, STOPS.index(entry))
    seat = position.turn
    fault = calls.open_fault
    if fault is None or fault.seat != seat:  # 7.1
        fault = _fault(position, entry)
    before = position.snapshot() if fault else None
    if entry is MISPLAY:
        calls = replace(calls, misplays=_one_more(calls.misplays, seat))
        end_turn(position)
    else:
        apply(position, entry)
    if fault and before and position.is_over:  # 7.4
        position.restore(before)
        return _uphold(position, calls, fault)
    return replace(calls, open_fault=fault, upheld=None)


def _fault(position: Position, move: Move) -> Fault | None:
    struck = faults(position)
    if move not in struck:
        return None
    duty, due = struck[move]
    words = str(fault_refusal(position, duty, due))
    return Fault(position.turn, move, duty, due, words, position.snapshot())


def _call(position: Position, calls: Calls, caller: int) -> Calls:
    fault = calls.open_fault
    if fault and fault.seat != caller:
        return _uphold(position, calls, fault)
    return replace(calls, wrong_calls=_one_more(calls.wrong_calls, caller), upheld=None)


def _uphold(position: Position, calls: Calls, fault: Fault) -> Calls:
    if position.variant.stop_undoes_move:
        position.restore(fault.before)
        apply(position, fault.due)
    if position.turn == fault.seat and not position.is_over:
        end_turn(position)
    return replace(calls, open_fault=None, upheld=fault)


def _one_more(tally: tuple[int, int], seat: int) -> tuple[int, int]:
    return (tally[0], tally[1] + 1) if seat else (tally[0] + 1, tally[1])
