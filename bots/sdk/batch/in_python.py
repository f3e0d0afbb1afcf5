"""A batch's rounds, played by the Python engine. rounds.c does the same, fast."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bots.sdk.arrays import ACTIONS, observe
from games.russian_bank import Round, Variant


class PythonRounds:
    def __init__(self, variant: Variant, size: int) -> None:
        self._variant, self._size = variant, size
        self._tables: dict[int, Round] = {}

    def deal(self, index: int, packs: list[bytes]) -> None:
        self._tables[index] = Round.from_packs(self._variant, packs)
        _play_forced(self._tables[index])

    def find_illegal(self, actions: NDArray[np.int32]) -> int:
        """Return the first round whose action isn't legal, or -1."""
        for index in range(self._size):
            if ACTIONS[actions[index]] not in self._tables[index].legal_moves():
                return index
        return -1

    def play(
        self, part: range, actions: NDArray[Any], rewards: NDArray[Any], ends: NDArray[Any]
    ) -> None:
        for index in part:
            table = self._tables[index]
            seat = table.turn
            table.play(ACTIONS[actions[index]])
            _play_forced(table)
            rewards[index], ends[index] = table.points[seat] - table.points[1 - seat], table.is_over

    def observe(
        self, part: range, observations: NDArray[Any], masks: NDArray[Any], seats: NDArray[Any]
    ) -> None:
        for index in part:
            table = self._tables[index]
            seen = observe(table, table.turn)
            observations[index], masks[index] = seen["observation"], seen["action_mask"]
            seats[index] = table.turn


def _play_forced(table: Round) -> None:
    while move := table.forced_move():
        table.play(move)
