"""Playing `choose` functions against each other in this process, and learning from records."""

from collections.abc import Iterator

from bots.record import Player, Record
from bots.referee import Referee, requests
from bots.sdk.plans import Choose, Follower
from bots.sdk.view import View
from games.russian_bank.scoring import USUAL_TARGET

TIME_LEFT = 10.0
INCREMENT = 0.01


def play(
    first: Choose, second: Choose, variant: str, seed: str, target: int | None = USUAL_TARGET
) -> Record:
    """Play a match, `first` in seat 0, with no sandbox and a clock that stands still.

    An illegal move or any other error in a bot is raised, so that a debugger stops at it.
    """
    referee = Referee(variant, seed, (Player("first", "bot"), Player("second", "bot")), target)
    followers = [Follower(first), Follower(second)]
    referee.play_forced()
    while not referee.result:
        view = View.of(referee.request(TIME_LEFT, INCREMENT))
        referee.answer(followers[view.seat].answer(view).move)
        referee.play_forced()
    return referee.record()


def decisions(record: Record, seat: int | None = None) -> Iterator[tuple[View, str]]:
    """Yield each choice in a recorded match, of one seat or both: the view and the move made."""
    for request, move in requests(record, seat, TIME_LEFT, INCREMENT):
        yield View.of(request), move
