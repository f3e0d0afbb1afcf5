"""The turns on which a round was lost: those whose end let the opponent gain most.

A slip is a fact about the cards in sight, never a guess about those that were face down.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TypedDict

from games.russian_bank import Move, Round, card_name
from games.russian_bank.moves import MISPLAY
from ladder.cards.frames import describe_move

MOST_SHOWN = 4
TURNS_SEARCHED = 40
POSITIONS_SEARCHED = 150  # in each of those turns


class TurningPoint(TypedDict):
    """`text` follows the player's name, and `due` is the move to point at after move `move`.

    `cost` is what the opponent gained on the counts in the turn that followed.
    """

    turn: int
    move: int
    text: str
    due: str | None
    cost: int


@dataclass
class _Handover:
    """The entry that ended a seat's turn, with the table before and after it."""

    seat: int
    number: int
    entry: Move
    before: Round
    after: Round


def turning_points(deal: Round, moves: Sequence[str]) -> list[list[TurningPoint]]:
    """For each seat, its costliest slips and its costliest turn of all, worst first."""
    table = deal.copy()
    handovers = _handovers(table, moves)
    replies = [*(each.after for each in handovers[1:]), table]
    turns: list[list[tuple[int, int, _Handover]]] = [[], []]
    for handover, reply in zip(handovers, replies, strict=False):
        seat = handover.seat
        cost = _lead(handover.after, seat) - _lead(reply, seat)
        turns[seat].append((len(turns[seat]) + 1, cost, handover))
    return [_worst(sorted(own, key=lambda turn: -turn[1])) for own in turns]


def _handovers(table: Round, moves: Sequence[str]) -> list[_Handover]:
    """Play the moves on `table`, noting each end of a turn."""
    handovers: list[_Handover] = []
    for number, entry in enumerate(map(Move.parse, moves), 1):
        before = table.copy()
        table.play(entry)
        seat = table.upheld.seat if table.upheld else before.turn
        if seat != before.turn:  # a Stop has undone the end of the offender's turn
            handovers.pop()
        if seat != table.turn and not table.is_over:
            handovers.append(_Handover(seat, number, entry, before, table.copy()))
    return handovers


def _worst(costliest_first: list[tuple[int, int, _Handover]]) -> list[TurningPoint]:
    def points() -> Iterator[TurningPoint]:
        for place, (turn, cost, handover) in enumerate(costliest_first[:TURNS_SEARCHED]):
            if slip := _find_mistake(handover):
                move, text, due = slip
                yield TurningPoint(turn=turn, move=move, text=text, due=due, cost=cost)
            elif place == 0 and cost > 0:
                text = "handed over the turn"
                yield TurningPoint(turn=turn, move=handover.number, text=text, due=None, cost=cost)

    return list(islice(points(), MOST_SHOWN))


def _find_mistake(handover: _Handover) -> tuple[int, str, str | None] | None:
    """The move to show, what went wrong there, and what to point at."""
    if fault := handover.after.upheld:
        return handover.number, f"was stopped, because {fault.words}", str(fault.due)
    if handover.entry is MISPLAY:
        return handover.number, describe_move(MISPLAY, None), None
    if plan := _way_to_gain(handover.before):
        text = f"ended the turn, but could have {_describe_plan(handover.before, plan)}"
        return handover.number - 1, text, str(plan[0])
    return None


def _way_to_gain(start: Round) -> list[Move] | None:
    """The fewest moves that get rid of a card of one's own, or load one on the opponent."""
    seat, seen = start.turn, {start.key()}
    queue: deque[tuple[Round, list[Move]]] = deque([(start, [])])
    while queue:
        table, plan = queue.popleft()
        for move in table.legal_moves():
            if not move.cards:
                continue
            after = table.copy()
            after.play(move)
            if _lead(after, seat) > _lead(start, seat):
                return [*plan, move]
            if len(seen) < POSITIONS_SEARCHED and (key := after.key()) not in seen:
                seen.add(key)
                queue.append((after, [*plan, move]))
    return None


def _describe_plan(start: Round, plan: list[Move]) -> str:
    table, deeds = start.copy(), []
    for move in plan:
        card = table.card_of(move)
        deeds.append(describe_move(move, None if card is None else card_name(card)))
        table.play(move)
    return ", then ".join(deeds)


def _lead(table: Round, seat: int) -> int:
    return table.count(1 - seat) - table.count(seat)
