"""Moving a whole run at once, in a variant that moves cards one at a time."""

from itertools import permutations

from games.russian_bank import IllegalMove, Move, MoveError, Round
from games.russian_bank.moves import HOUSE_NAMES
from games.russian_bank.stop import Calls


def single_moves(round_: Round, run: Move) -> list[Move] | None:
    """The moves that carry a run by way of the empty houses, if there is room for them."""
    if round_.variant.moves_runs or not run.is_shuffle or run.source == run.target:
        return None
    houses = dict(zip(HOUSE_NAMES, round_.houses, strict=True))
    spares = [name for name, house in houses.items() if not house and name != run.target]
    if not 1 < run.cards <= min(len(houses[run.source]), 2 ** len(spares)):
        return None
    return _carry(run.cards, run.source, run.target, spares)


def refusal_of(round_: Round, moves: list[Move]) -> MoveError | None:
    """Why a run's single moves can't be played in order, if they can't."""
    return _fit_error(round_, moves) or _duty_error(round_, moves)


def fitting(round_: Round) -> dict[Move, MoveError | None]:
    """The runs whose single moves all fit, each with its refusal if one of them breaks a duty."""
    if round_.variant.moves_runs or all(round_.houses):
        return {}
    runs = [
        Move.parse(f"{HOUSE_NAMES[source]}-{HOUSE_NAMES[target]}x{cards}")
        for source, target in permutations(range(len(HOUSE_NAMES)), 2)
        for cards in range(2, len(round_.houses[source]) + 1)
    ]
    plans = {run: single_moves(round_, run) for run in runs}
    return {
        run: _duty_error(round_, moves)
        for run, moves in plans.items()
        if moves and not _fit_error(round_, moves)
    }


def possible(round_: Round) -> list[Move]:
    """The runs whose single moves can all be played."""
    return [run for run, refusal in fitting(round_).items() if refusal is None]


def _fit_error(round_: Round, moves: list[Move]) -> MoveError | None:
    copy = round_.copy()
    copy.calls = copy.calls or Calls()  # with Stop calls on, any move that fits is accepted
    try:
        for move in moves:
            copy.play(move)
    except MoveError as error:
        return error
    return None


def _duty_error(round_: Round, moves: list[Move]) -> IllegalMove | None:
    copy = round_.copy()
    for played, move in enumerate(moves):
        try:
            copy.play(move)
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
