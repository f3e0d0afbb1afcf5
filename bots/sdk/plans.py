"""Following a plan of several moves across the forced moves that the referee plays."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeAlias

from bots.protocol import Answer
from bots.sdk.view import View

if TYPE_CHECKING:
    from games.russian_bank import Move

Choice: TypeAlias = "str | Move | Answer | Sequence[str | Move | Answer]"
Choose: TypeAlias = Callable[[View], Choice]


class Follower:
    """Answers one seat's requests, and asks `choose` only when no plan is left to follow."""

    def __init__(self, choose: Choose) -> None:
        self._choose = choose
        self._plan: list[Answer] = []  # starts with the last answer given
        self._next_decision = (0, 0)

    def answer(self, view: View) -> Answer:
        self._plan = self._rest_of_plan(view) or _as_plan(self._choose(view))
        self._next_decision = (view.round, view.decision + 1)
        return self._plan[0]

    def _rest_of_plan(self, view: View) -> list[Answer]:
        """Return what is left of the plan, or nothing if the game has taken another way."""
        plan = self._plan
        if len(plan) < 2 or (view.round, view.decision) != self._next_decision:
            return []
        for entry in view.history:
            if entry.seat != view.seat:
                return []
            if plan and plan[0].move == entry.move:  # a plan may list forced moves, or omit them
                plan = plan[1:]
        return plan if plan and plan[0].move in view.legal else []


def _as_plan(choice: Choice) -> list[Answer]:
    steps = choice if isinstance(choice, Sequence) and not isinstance(choice, str) else [choice]
    if choice is None or not steps:
        raise TypeError(f"choose returned {choice!r}: return a move from view.legal, or a list")
    return [step if isinstance(step, Answer) else Answer(str(step)) for step in steps]
