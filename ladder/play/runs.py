"""Moving a run in one gesture, where the variant moves cards one at a time."""

from itertools import permutations

from games.russian_bank import Move, MoveError, Round

_HOUSES = [f"H{number}" for number in range(1, 9)]


def single_moves(table: Round, run: Move) -> list[Move] | None:
    """The moves that carry a run by way of the empty houses, if there is room for them."""
    if table.variant.moves_runs or not run.is_shuffle or run.source == run.target:
        return None
    houses = dict(zip(_HOUSES, table.houses, strict=True))
    spares = [name for name, house in houses.items() if not house and name != run.target]
    if not 1 < run.cards <= min(len(houses[run.source]), 2 ** len(spares)):
        return None
    return _carry(run.cards, run.source, run.target, spares)


def refusal_of(table: Round, moves: list[Move]) -> MoveError | None:
    """Why the table wouldn't take these moves, one after the other."""
    twin = table.copy()
    try:
        for move in moves:
            twin.play(move)
    except MoveError as error:
        return error
    return None


def possible(table: Round) -> list[Move]:
    """The runs whose single moves the table would take."""
    if table.variant.moves_runs or all(table.houses):
        return []
    runs = [
        Move.parse(f"{_HOUSES[source]}-{_HOUSES[target]}x{cards}")
        for source, target in permutations(range(len(_HOUSES)), 2)
        for cards in range(2, len(table.houses[source]) + 1)
    ]
    plans = {run: single_moves(table, run) for run in runs}
    return [run for run, moves in plans.items() if moves and not refusal_of(table, moves)]


def _carry(cards: int, source: str, target: str, spares: list[str]) -> list[Move]:
    if cards == 1:
        return [Move.parse(f"{source}-{target}")]
    spare, *others = spares
    parked = max(1, cards - 2 ** len(others))
    return [
        *_carry(parked, source, spare, others),
        *_carry(cards - parked, source, target, others),
        *_carry(parked, spare, target, others),
    ]
