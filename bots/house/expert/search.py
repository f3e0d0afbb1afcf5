"""A best-first search of the rest of a turn, as far as the next card that nobody knows."""

from collections.abc import Generator
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple, TypeAlias

from games.russian_bank import Move, Round

from .features import NEW_DRAWN, NEW_RESERVE_TOP, NOTHING_NEW

PER_MOVE = 0.02  # points: of two equal plans, the shorter
HOPELESS = -1000.0
MATCH_WON = 1000.0
OWN_PILES = frozenset("RDW")

# Whose value the network gives where a plan ends, or that a plan needn't end there.
OURS, THEIRS, GOES_ON = 1, -1, 0


class Effort(NamedTuple):
    budget: int  # positions in all
    batch: int  # positions handed to the network at a time
    margin: float  # a position this many points short of the best plan is not looked into
    greed: float  # points by which each of its own cards that a line has shed speaks for looking


class Plan(NamedTuple):
    moves: list[Move]
    value: float
    sighting: bytes  # of where it leads


# Where a position was reached from: the position before, the moves to that, and the last move.
Origin: TypeAlias = tuple[Round, list[Move], Move]

# A search yields sightings and is sent their values, so that many can share one batch.
Search: TypeAlias = Generator[list[bytes], list[float], Plan]


class Tree:
    """The positions that a turn can reach, grown where the values are best."""

    def __init__(self, start: Round, effort: Effort, needed: float) -> None:
        self.seat = start.turn
        self.effort = effort
        self.needed = needed
        self.seen = {start.key()}
        self.best = Plan(start.legal_moves()[:1], HOPELESS, b"")
        self.frontier: list[tuple[float, bytes, float, Origin]] = []  # by promise, negated
        self.sightings: list[bytes] = []
        self.waiting: list[tuple[int, int, Origin]] = []  # each with its sign and the cards shed
        self.expand(start.copy(), [])

    def expand(self, table: Round, moves: list[Move]) -> None:
        """List the new positions that one move leads to, for the network to judge."""
        seen, seat = self.seen, self.seat
        shed = len([move for move in moves if move.source in OWN_PILES])
        for move in table.legal_moves():
            turns_up_card = table.turns_up_card(move)
            table.play(move)
            key = table.key()
            if key not in seen:
                seen.add(key)
                origin = table, moves, move
                if table.is_over:
                    lead: float = table.points[seat] - table.points[1 - seat]
                    if table.winner == seat and lead >= self.needed:
                        lead += MATCH_WON
                    self.offer(lead - PER_MOVE * len(moves), b"", origin)
                elif turns_up_card:
                    new = NEW_DRAWN if move.notation == "draw" else NEW_RESERVE_TOP
                    self.sightings.append(key + new)
                    self.waiting.append((OURS, 0, origin))
                else:
                    sign = GOES_ON if table.turn == seat else THEIRS
                    self.sightings.append(key + NOTHING_NEW)
                    self.waiting.append((sign, shed + (move.source in OWN_PILES), origin))
            table.undo()

    def take(self, values: list[float]) -> None:
        """File the listed positions, as the ends of plans or as places to go on from."""
        judged = zip(values, self.sightings, self.waiting, strict=True)
        for value, sighting, (sign, shed, origin) in judged:
            cost = PER_MOVE * len(origin[1])
            if sign == GOES_ON:
                promise = value - cost + self.effort.greed * shed
                heappush(self.frontier, (-promise, sighting, value - cost, origin))
            else:
                self.offer(sign * value - cost, sighting, origin)
        self.sightings, self.waiting = [], []

    def grow(self) -> None:
        frontier, bar = self.frontier, self.best.value - self.effort.margin
        while frontier and -frontier[0][0] > bar and len(self.sightings) < self.effort.batch:
            parent, moves, move = heappop(frontier)[-1]
            parent.play(move)
            self.expand(parent.copy(), [*moves, move])
            parent.undo()

    def offer(self, value: float, sighting: bytes, origin: Origin) -> None:
        if value > self.best.value:
            self.best = Plan([*origin[1], origin[2]], value, sighting)


def search(start: Round, effort: Effort, needed: float = inf) -> Search:
    """Find the best plan for the seat to move. Going out with `needed` points wins the match."""
    tree = Tree(start, effort, needed)
    while tree.sightings:
        tree.take((yield tree.sightings))
        if len(tree.seen) < effort.budget:
            tree.grow()
    # A plan may stop where the search did, to be searched afresh, if it has gained ground.
    for _, sighting, value, origin in tree.frontier:
        if not origin[2].is_shuffle:
            tree.offer(value, sighting, origin)
    return tree.best
