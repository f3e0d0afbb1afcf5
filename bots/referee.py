"""The referee: it advances a match one entry at a time, and knows no processes and no clocks."""

from collections.abc import Iterator, Mapping
from hashlib import sha256

from bots.protocol import PROTOCOL, Entry, LastRound, Opponent, Piles, Request
from bots.record import (
    FORMAT,
    FORMAT_WITH_RULES,
    Cause,
    Player,
    Reason,
    Record,
    RecordError,
    Result,
    RoundRecord,
    deal_text,
    seed_digest,
)
from games.russian_bank import IllegalMove, Move, MoveError, Round
from games.russian_bank.cards import NAMES
from games.russian_bank.dealing import deal_packs
from games.russian_bank.house_rules import changed_rules, with_rules
from games.russian_bank.moves import STOPS
from games.russian_bank.scoring import USUAL_TARGET, outcome
from games.russian_bank.sight import Sight


class Referee:
    """One match. `round` is the round in play, or the last one once there is a `result`."""

    def __init__(
        self,
        variant: str,
        seed: str,
        players: tuple[Player, Player],
        target: int | None = USUAL_TARGET,
        stop_calls: bool = False,
        rules: Mapping[str, object] | None = None,
    ) -> None:
        if target is not None and target < 1:
            raise ValueError("the target is at least 1 point, or None for a single game")
        self.rules = changed_rules(variant, rules) or None
        self.variant = with_rules(variant, self.rules)
        self.seed = seed
        self.players = players
        self.target = target
        self.stop_calls = stop_calls
        self.scores = (0, 0)
        self.result: Result | None = None
        self.entries = 0
        self.decisions = [0, 0]
        self._finished: list[RoundRecord] = []
        self._last_round: LastRound | None = None
        self._opponents = [Opponent(other.name, other.kind or "bot") for other in players[::-1]]
        self._bot_seeds = [_bot_seed(seed, seat) for seat in (0, 1)]
        self._sight = Sight()
        self._deal(1)

    @classmethod
    def at_start_of(cls, record: Record) -> "Referee":
        """Return a recorded match as it stood before its first entry."""
        if record.seed is None:
            raise RecordError("this record has no seed: it is published once the match is over")
        try:
            return cls(
                record.variant,
                record.seed,
                record.players,
                record.target,
                record.stop_calls,
                record.rules,
            )
        except ValueError as error:
            raise RecordError(str(error).rstrip(".")) from None

    @classmethod
    def resume(cls, record: Record) -> "Referee":
        """Rebuild a match, finished or not."""
        referee = cls.at_start_of(record)
        for _ in referee.replay(record):
            pass
        referee.result = referee.result or record.result
        return referee

    def replay(self, record: Record) -> Iterator[Move]:
        """Play a record's entries from the start, yielding each just before it is played."""
        for number, recorded in enumerate(record.rounds, 1):
            self.expect_round(number)
            yield from self.replay_round(recorded)

    def expect_round(self, number: int) -> None:
        """Raise `RecordError` unless a record's round `number` is the one to be played now."""
        if number != self.number:
            cause = "the match is over" if self.result else f"round {self.number} isn't over"
            raise RecordError(f"round {number} is recorded, but {cause}")

    def replay_round(self, recorded: RoundRecord) -> Iterator[Move]:
        """Play one recorded round, yielding each entry just before it is played."""
        number, table = self.number, self.round
        for index, notation in enumerate(recorded.moves, 1):
            try:
                move = Move.parse(notation)
                self._check(table, move)
            except MoveError as error:
                shown = f" ({move})" if isinstance(error, IllegalMove) else ""
                raise RecordError(f"round {number}, move {index}{shown}: {error}") from None
            yield move
            self.play(move)

    @property
    def turn(self) -> int:
        return self.round.turn

    def play(self, entry: str | Move) -> None:
        """Play one entry, and deal the next round or end the match if it is time."""
        move = entry if isinstance(entry, Move) else Move.parse(entry)
        if self.result:
            raise IllegalMove("the match is over")
        self._check(self.round, move)
        if move in STOPS:
            self._enter(move, Entry(STOPS.index(move), move.notation, None))
        else:
            self._make(move)

    def answer(self, move: str | Move) -> None:
        """Play a bot's answer, which has to be a legal move at any table."""
        move = move if isinstance(move, Move) else Move.parse(move)
        self.round.check_legal(move)
        if self.result:
            raise IllegalMove("the match is over")
        self._make(move)

    def play_forced(self, seat: int | None = None) -> None:
        """Play on while there is just one legal move, for `seat` alone if one is given."""
        while not self.result and (seat is None or seat == self.round.turn):
            move = self.round.forced_move()
            if move is None:
                return
            self._make(move)

    def request(self, time_left: float, increment: float) -> Request:
        """Return what the seat to move is asked."""
        table, sight = self.round, self._sight
        seat = table.turn
        sight.look(table)
        # By position, because Python passes this many keywords through a dictionary.
        return Request(
            PROTOCOL,
            self.variant.slug,
            seat,
            self.number,
            self.scores,
            self.target,
            self.stop_calls,
            self._opponents[seat],
            self.decisions[seat],
            time_left,
            increment,
            self._bot_seeds[seat],
            self.history[self._last_asked[seat] :],
            self._last_round,
            sight.houses(),
            sight.foundations(),
            sight.drawn(),
            (Piles(*sight.side(0)), Piles(*sight.side(1))),
            sight.unseen(),
            table.shuffles,
            table.revealed,
            table.idle,
            table.turns,
            sight.legal(),
            self.rules,
        )

    def forfeit(self, seat: int, cause: Cause, detail: str) -> None:
        self._cut_short(1 - seat, "forfeit", cause, detail)

    def resign(self, seat: int) -> None:
        self._cut_short(1 - seat, "resigned")

    def time_out(self, seat: int) -> None:
        self._cut_short(1 - seat, "timeout")

    def abort(self) -> None:
        self._cut_short(None, "aborted")

    def record(self) -> Record:
        """Return the whole record, with the seed. `bots.record.public` hides what is secret."""
        return Record(
            format=FORMAT_WITH_RULES if self.rules else FORMAT,
            variant=self.variant.slug,
            rules=self.rules,
            seed=self.seed,
            seed_sha256=seed_digest(self.seed),
            target=self.target,
            stop_calls=self.stop_calls,
            players=self.players,
            rounds=[*self._finished, self._round_record()],
            result=self.result,
        )

    def _check(self, table: Round, entry: Move) -> None:
        if self.stop_calls and (entry in STOPS or self.players[table.turn].kind != "bot"):
            table.check(entry)
        else:
            table.check_legal(entry)  # 7.6

    def _make(self, move: Move) -> None:
        """Play an entry of the seat to move, which has been checked."""
        table = self.round
        seat, card = table.turn, table.card_of(move)
        if table.forced_move() is None:
            self.decisions[seat] += 1
            self._last_asked[seat] = len(self.history)
        self._enter(move, Entry(seat, move.notation, None if card is None else NAMES[card]))

    def _enter(self, move: Move, entry: Entry) -> None:
        self.history.append(entry)
        self.round.play(move)
        self.entries += 1
        if self.round.is_over:
            self._end_round()

    def _deal(self, number: int) -> None:
        self.number = number
        self._packs = deal_packs(self.variant, self.seed, number)
        self.round = Round.from_packs(self.variant, self._packs, self.stop_calls)
        self.history: list[Entry] = []
        self._last_asked = [0, 0]

    def _end_round(self) -> None:
        table = self.round
        points = table.points
        self.scores = (self.scores[0] + points[0], self.scores[1] + points[1])
        if ending := outcome(table, self.number, self.scores, self.target):
            self.result = Result(ending.winner, self.scores, ending.reason)
            return
        self._finished.append(self._round_record())
        self._last_round = LastRound("stalemate" if table.winner is None else "win", points)
        self._deal(self.number + 1)

    def _round_record(self) -> RoundRecord:
        moves = [entry.move for entry in self.history]
        table = self.round
        return RoundRecord(
            deal=deal_text(self._packs), moves=moves, end=table.end, points=table.points
        )

    def _cut_short(
        self,
        winner: int | None,
        reason: Reason,
        cause: Cause | None = None,
        detail: str | None = None,
    ) -> None:
        if self.result:
            raise IllegalMove("the match is over")
        self.result = Result(winner, self.scores, reason, cause, detail)


def requests(
    record: Record, seat: int | None = None, time_left: float = 10.0, increment: float = 0.01
) -> Iterator[tuple[Request, str]]:
    """Yield each request of a recorded match, to one seat or to both, with the move it made.

    A record keeps no clocks, so every request shows the same `time_left`.
    """
    referee = Referee.at_start_of(record)
    for move in referee.replay(record):
        asked = move not in STOPS and referee.round.forced_move() is None
        if asked and seat in (None, referee.turn):
            yield referee.request(time_left, increment), move.notation


def _bot_seed(seed: str, seat: int) -> int:
    return int.from_bytes(sha256(f"{seed}:bot:{seat}".encode()).digest()[:4], "big")
