"""A round of play: the one class that bots, the referee and the site need."""

from collections.abc import Sequence
from typing import TypeAlias

from games.russian_bank import legality, playing, refusals, scoring, stop
from games.russian_bank.cards import Card, Pile
from games.russian_bank.dealing import deal_packs, first_to_move, lay_out
from games.russian_bank.diagram import diagram
from games.russian_bank.duties import Duty
from games.russian_bank.errors import IllegalMove
from games.russian_bank.fitting import fitting_moves
from games.russian_bank.moves import MISPLAY, Move
from games.russian_bank.position import Position, Side, Snapshot, piles_of
from games.russian_bank.variants import Variant, variant_named

_Moment: TypeAlias = tuple[Snapshot, list[Move], stop.Calls | None]


class Round(Position):
    """A position that can be played on and taken back.

    `calls` is None at a table without Stop calls, which takes legal moves only.
    """

    def __init__(self, variant: Variant, stop_calls: bool = False) -> None:
        super().__init__(variant)
        self.calls = stop.Calls() if stop_calls else None
        self._legal: list[Move] | None = None
        self._played: list[Move] = []
        self._past: list[_Moment] = []
        self._remembers = False

    @staticmethod
    def deal(
        variant: str | Variant, seed: str, number: int = 1, stop_calls: bool = False
    ) -> "Round":
        """Deal round `number`, counted from 1, of the match with this seed."""
        rules = variant_named(variant)
        return Round.from_packs(rules, deal_packs(rules, seed, number), stop_calls)

    @staticmethod
    def from_packs(variant: Variant, packs: list[bytes], stop_calls: bool = False) -> "Round":
        """Lay out a round from each seat's list of cards."""
        table = Round(variant, stop_calls)
        table.set_piles(lay_out(variant, packs))
        table.turn = first_to_move(table.piles, variant.higher_card_starts)
        return table

    @staticmethod
    def arrange(
        variant: str | Variant,
        houses: Sequence[Pile],
        sides: Sequence[Side],
        *,
        foundations: Pile = b"",
        drawn: Pile = b"",
        turn: int = 0,
        shuffles: int = 0,
        revealed: bool = False,
        idle: Sequence[int] = (0, 0),
        turns: int = 0,
        stop_calls: bool = False,
    ) -> "Round":
        """Set up a position pile by pile. It needn't hold all 104 cards."""
        table = Round(variant_named(variant), stop_calls)
        table.set_piles(piles_of(houses, foundations, drawn, sides))
        table.turn, table.shuffles, table.revealed, table.turns = turn, shuffles, revealed, turns
        table.idle0, table.idle1 = idle
        return table

    def legal_moves(self) -> list[Move]:
        """Return the legal moves, always in the same order, with house-to-house moves last."""
        return (self._legal or self._find_legal()).copy()

    def forced_move(self) -> Move | None:
        """Return the only legal move, or None if there is a choice or the round is over."""
        legal = self._legal or self._find_legal()
        return legal[0] if len(legal) == 1 else None

    def fitting_moves(self) -> list[Move]:
        """Return the legal moves together with the faults."""
        return [] if self.is_over else fitting_moves(self)

    @property
    def faults(self) -> dict[Move, Duty]:
        """The fitting moves that aren't legal, each with the duty that strikes it out."""
        struck = {} if self.is_over else legality.faults(self)
        return {move: reason[0] for move, reason in struck.items()}

    def play(self, move: Move | str) -> None:
        """Play a move, or at a table with Stop calls any entry. Raises a `MoveError`."""
        entry = move if isinstance(move, Move) else Move.parse(move)
        legal = self._legal or self._find_legal()
        calls = self.calls
        if entry not in legal:
            self.check(entry)
        if self._remembers or not self._played:
            self._past.append((self.snapshot(), legal, calls))
        self._played.append(entry)
        self._legal = None
        if calls is None:
            playing.apply(self, entry)
        else:
            self.calls = stop.enter(self, calls, entry)

    def undo(self) -> None:
        """Take back the last entry."""
        if not self._past:
            raise IndexError("there is no move to take back")
        self._played.pop()
        snapshot, self._legal, self.calls = self._past.pop()
        self.restore(snapshot)
        if not self._remembers:
            # Most rounds are never taken back, so until now only the start has been kept.
            self._remembers = True
            played, self._played = self._played, []
            for entry in played:
                self.play(entry)

    def copy(self) -> "Round":
        """Return an independent round in the same position, with nothing to take back."""
        twin = _revived(self.variant, self.snapshot(), self.is_over, self.calls)
        twin._legal = self._legal
        return twin

    def __str__(self) -> str:
        return diagram(self)

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        """Let `pickle` and the `copy` module work, also where this class is compiled."""
        return _revived, (self.variant, self.snapshot(), self.is_over, self.calls)

    def why_not(self, move: Move | str) -> str | None:
        """Return the words with which `play` would refuse this entry, or None if it wouldn't."""
        refusal = self._refusal(move if isinstance(move, Move) else Move.parse(move))
        return str(refusal) if refusal else None

    def check(self, entry: Move) -> None:
        """Raise the `IllegalMove` that `play` would."""
        if refusal := self._refusal(entry):
            raise refusal

    def check_legal(self, move: Move) -> None:
        """Raise `IllegalMove` unless a move is legal, also at a table with Stop calls."""
        if move not in (self._legal or self._find_legal()):
            refusal = None if self.is_over else refusals.refusal(self, move)
            raise refusal or IllegalMove("the round is over", "6")

    def entry_for(self, attempt: Move) -> Move:
        """Return what a person's attempt is entered as: itself, or `misplay` under 7.5."""
        if attempt.kind and attempt not in self.fitting_moves() and not self._refusal(MISPLAY):
            return MISPLAY
        return attempt

    def card_of(self, move: Move) -> Card | None:
        """Return the card that a fitting move would move or turn up; of a run, the highest."""
        return playing.card_of(self, move)

    def turns_up_card(self, move: Move) -> bool:
        """Tell whether a fitting move would show a card that nobody has seen."""
        return playing.turns_up_card(self, move)

    @property
    def upheld(self) -> stop.Fault | None:
        """The fault that the last entry had upheld, by a Stop call or under 7.4."""
        return self.calls.upheld if self.calls else None

    @property
    def open_fault(self) -> stop.Fault | None:
        """The fault that a Stop call would catch now."""
        return self.calls.open_fault if self.calls else None

    @property
    def winner(self) -> int | None:
        """The seat that went out."""
        return scoring.who_went_out(self)

    @property
    def end(self) -> scoring.End | None:
        if not self.is_over:
            return None
        return "stalemate" if self.winner is None else "win"

    @property
    def points(self) -> tuple[int, int]:
        """What each seat scores, which is nothing until the round is over."""
        return scoring.points_of(self)

    @property
    def bonus(self) -> int:
        """The part of the winner's points that is for going out."""
        return scoring.bonus_of(self)

    def _find_legal(self) -> list[Move]:
        legal = self._legal = [] if self.is_over else legality.legal_moves(self)
        return legal

    def _refusal(self, entry: Move) -> IllegalMove | None:
        if self.is_over:
            return IllegalMove("the round is over", "6")
        if self.calls is None:
            return refusals.refusal(self, entry)
        return stop.refusal(self, self.calls, entry)


def _revived(
    variant: Variant, snapshot: Snapshot, is_over: bool, calls: stop.Calls | None
) -> Round:
    table = Round(variant)
    table.restore(snapshot)
    table.is_over, table.calls = is_over, calls
    return table
