"""Moving a run in one gesture, where the variant moves cards one at a time."""

from itertools import permutations

from games.russian_bank import IllegalMove, Move, MoveError, Round
from games.russian_bank.moves import HOUSE_NAMES
from games.russian_bank.stop import Calls


def single_moves(table: Round, run: Move) -> list[Move] | None:
    """The moves that carry a run by way of the empty houses, if there is room for them."""
    if table.variant.moves_runs or not run.is_shuffle or run.source == run.target:
        return None
    houses = dict(zip(HOUSE_NAMES, table.houses, strict=True))
    spares = [name for name, house in houses.items() if not house and name != run.target]
    if not 1 < run.cards <= min(len(houses[run.source]), 2 ** len(spares)):
        return None
    return _carry(run.cards, run.source, run.target, spares)


def refusal_of(table: Round, moves: list[Move]) -> MoveError | None:
    """Why the table wouldn't take a run's single moves, one after the other."""
    return _misfit(table, moves) or _broken_duty(table, moves)


def fitting(table: Round) -> dict[Move, MoveError | None]:
    """The runs whose single moves all fit, each with its refusal if a duty bars one of those."""
    if table.variant.moves_runs or all(table.houses):
        return {}
    runs = [
        Move.parse(f"{HOUSE_NAMES[source]}-{HOUSE_NAMES[target]}x{cards}")
        for source, target in permutations(range(len(HOUSE_NAMES)), 2)
        for cards in range(2, len(table.houses[source]) + 1)
    ]
    plans = {run: single_moves(table, run) for run in runs}
    return {
        run: _broken_duty(table, moves)
        for run, moves in plans.items()
        if moves and not _misfit(table, moves)
    }


def possible(table: Round) -> list[Move]:
    """The runs whose single moves the table would take."""
    return [run for run, refusal in fitting(table).items() if refusal is None]


def _misfit(table: Round, moves: list[Move]) -> MoveError | None:
    twin = table.copy()
    twin.calls = twin.calls or Calls()  # with Stop calls, a table takes whatever fits
    try:
        for move in moves:
            twin.play(move)
    except MoveError as error:
        return error
    return None


def _broken_duty(table: Round, moves: list[Move]) -> IllegalMove | None:
    twin = table.copy()
    for played, move in enumerate(moves):
        try:
            twin.play(move)
        except IllegalMove as error:
            words = f"a run moves card by card, and on the way {error}"
            return IllegalMove(words, error.rule) if played else error
    return None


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
