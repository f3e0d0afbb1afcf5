"""A bot in a seat: it is asked for moves, and forfeits if it fails."""

from typing import Self

from bots.forfeits import Forfeit
from bots.limits import Clock, Limits
from bots.log import Log, printable
from bots.packages import Program
from bots.protocol import Answer, Request, encode
from bots.referee import Referee
from bots.running import Heartbeat, RunningBot
from bots.sandbox import SharedCore
from games.russian_bank import Move, MoveError

_SHOWN_OF_AN_ANSWER = 40


class Contestant:
    """A context manager for one bot, which starts when it is first needed. Use it in one thread.

    Give it the `clock` and `log` of an earlier one to carry on with the same match. Its methods
    raise SandboxError when the platform fails, and then the match is as it was.
    """

    def __init__(
        self,
        program: Program,
        limits: Limits,
        clock: Clock | None = None,
        log: Log | None = None,
        heartbeat: Heartbeat | None = None,
        core: SharedCore | None = None,
    ) -> None:
        self.clock = Clock.start(limits) if clock is None else clock
        self.log = Log() if log is None else log
        self.forfeit: Forfeit | None = None
        self._program, self._limits, self._heartbeat = program, limits, heartbeat
        self._core = core or SharedCore()
        self._running: RunningBot | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def start(self) -> RunningBot:
        """Start the bot, unless it has started. It is inspected only while it is asked."""
        if self._running is None:
            self._running = RunningBot(
                self._program, self._limits, self.clock, self.log, self._heartbeat, self._core
            )
        return self._running

    def pause(self) -> None:
        if self._running:
            self._running.pause()

    def decide(self, referee: Referee) -> None:
        """Ask for one move and play it, or forfeit the match."""
        self._decide(referee)
        self.pause()

    def take_turn(self, referee: Referee) -> None:
        """Decide, with all forced moves played, until the other seat has a choice.

        This is quicker than `decide`, since the bot isn't paused between its own moves.
        """
        seat = referee.turn
        while referee.result is None and referee.round.turn == seat:
            self._decide(referee)
            referee.play_forced()
        self.pause()

    def ask(self, request: Request) -> Answer:
        """The bot's answer, which may be any text. Raises Forfeit."""
        answer = self.start().ask(encode(request), request.decision)
        self.clock.decisions += 1
        if answer.note:
            self.log.write(request.decision, answer.note, is_note=True)
        if answer.move in request.legal and not Move.parse(answer.move).is_shuffle:
            self.clock.reward(self._limits)
        return answer

    def hang_up(self) -> None:
        """Tell the bot that the match is over, by closing its input."""
        if self._running:
            self._running.hang_up()

    def finish(self) -> None:
        """Hang up, log the bot's last words, and end it."""
        self.hang_up()
        if self._running:
            self._running.hear_last_words()
        self._stop()

    def _decide(self, referee: Referee) -> None:
        time_left = int(self.clock.left * 10_000) / 10_000  # `round` is several times slower
        request = referee.request(time_left, self.clock.increment(self._limits))
        try:
            _play(referee, self.ask(request).move)
        except Forfeit as forfeit:
            self.forfeit = forfeit
            self._stop()
            referee.forfeit(request.seat, forfeit.cause, forfeit.detail)

    def _stop(self) -> None:
        running, self._running = self._running, None
        if running:
            running.close()


def _play(referee: Referee, move: str) -> None:
    move = move[:_SHOWN_OF_AN_ANSWER]
    try:
        referee.answer(move)
    except MoveError as error:
        legal = ", ".join(map(str, referee.round.legal_moves()))
        detail = f"It answered {move!r}: {error}. The legal moves were {legal}."
        raise Forfeit("illegal", printable(detail)) from error
