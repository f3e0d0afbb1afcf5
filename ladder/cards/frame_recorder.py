"""A referee that also makes the frames that tables and replays show."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from bots.protocol import Entry
from bots.record import Record
from bots.referee import Referee
from games.russian_bank import Move, Round
from games.russian_bank.stop import WRONG_CALL_LIMIT
from ladder.cards.frames import Ending, Frame, describe_move, ending_of, position_of, upheld_fault


class FrameRecorder(Referee):
    """Makes a frame of each entry that it plays, except while it plays `quietly`."""

    def __init__(self, record: Record) -> None:
        """Start at the beginning of a recorded match."""
        seed = record.seed or ""
        super().__init__(
            record.variant, seed, record.players, record.target, record.stop_calls, record.rules
        )
        self.endings: list[Ending] = []
        self.undo_limit = 0  # the entries up to the last new card, upheld Stop or deal
        self._frames: list[Frame] = []
        self._is_quiet = False

    @classmethod
    def after(cls, record: Record, entries: int) -> Self:
        """A recorder that has played the record's first `entries` entries, or all of them."""
        recorder = cls(record)
        with recorder.quietly():
            for _ in recorder.replay(record):
                if recorder.entries == entries:
                    break
        return recorder

    @contextmanager
    def quietly(self) -> Iterator[None]:
        self._is_quiet = True
        try:
            yield
        finally:
            self._is_quiet = False

    def _enter(self, move: Move, entry: Entry) -> None:
        """Every entry passes through here: a person's, a bot's answer, and a forced move."""
        round_, number, history = self.round, self.number, self.history
        turns_up_card = round_.turns_up_card(move)
        super()._enter(move, entry)
        if turns_up_card or round_.upheld or round_.is_over:
            self.undo_limit = self.entries
        if round_.is_over:
            self.endings.append(ending_of(round_, number, self.scores))
        if not self._is_quiet:
            self._frames.append(self._frame(round_, number, history))
            if self.round is not round_:
                self._frames.append(self.frame())

    def frame(self) -> Frame:
        """The frame of the current position."""
        return self._frame(self.round, self.number, self.history)

    def take_frames(self) -> list[Frame]:
        """The frames made since they were last taken."""
        frames, self._frames = self._frames, []
        return frames

    def _frame(self, round_: Round, number: int, history: list[Entry]) -> Frame:
        last = history[-1] if history else None
        text = describe_move(Move.parse(last.move), last.card) if last else None
        frame = Frame(
            entry=self.entries,
            round=number,
            number=len(history),
            seat=last.seat if last else None,
            move=last.move if last else None,
            text=text or f"Round {number} is dealt",
            missed=upheld_fault(round_),
            ending=self.endings[-1] if round_.is_over else None,
            scores=list(self.scores),
            position=position_of(round_),
        )
        if round_.calls:
            frame["calls_left"] = [WRONG_CALL_LIMIT - wrong for wrong in round_.calls.wrong_calls]
        return frame
