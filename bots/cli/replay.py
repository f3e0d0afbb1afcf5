"""`crapette replay`: show a match in the terminal, a step at a time."""

import sys
from collections.abc import Iterator
from typing import Annotated, NamedTuple

import typer
from rich.console import Console, Group
from rich.text import Text

from bots.cli.records import MatchOption, RecordArgument, nth_record
from bots.cli.terminal import fail, say
from bots.log import printable
from bots.record import Record, RecordError
from bots.referee import Referee
from games.russian_bank import Move, Round, card_name
from games.russian_bank.house_rule_words import describe_rules
from games.russian_bank.moves import STOPS

KEYS = "→ ←: move   t T: turn   r R: round   e: end   s: start   q: quit"
FORWARD = {" ", "\r", "\n", "n", "\x1b[C", "\x1bOC", "\xe0M"}
BACK = {"b", "p", "\x7f", "\x1b[D", "\x1bOD", "\xe0K"}


class Step(NamedTuple):
    """The table after a round's first `move` entries, and what the last of them did."""

    round: int
    move: int
    table: Round
    scores: tuple[int, int]
    caption: str


def replay(
    source: RecordArgument,
    match: MatchOption = 1,
    round_number: Annotated[int, typer.Option("--round", min=1, help="Start in this round.")] = 1,
    move: Annotated[int, typer.Option(min=0, help="Start after this move of the round.")] = 0,
) -> None:
    """Show a match a step at a time. Without a terminal, print every step from the start given."""
    try:
        record = nth_record(source, match)
        steps = list(steps_of(record))
        index = _index_of(steps, round_number, move)
    except RecordError as error:
        fail(f"{source}: {error}", status=1)
    console = Console(highlight=False)
    if console.is_terminal and sys.stdin.isatty():
        _browse(console, record, steps, index)
    else:
        for step in steps[index:]:
            console.print(_picture(record, step), "", soft_wrap=True)
    say(_ending(record))


def steps_of(record: Record) -> Iterator[Step]:
    referee = Referee.at_start_of(record)
    differences = " ".join(describe_rules(referee.rules or {}))
    deal_caption = f"The deal. {differences}" if differences else "The deal"
    for number, recorded in enumerate(record.rounds, 1):
        referee.expect_round(number)
        # The referee's own table is swapped for a new deal as soon as a round ends.
        table, scores = referee.round.copy(), referee.scores
        yield Step(number, 0, table, scores, deal_caption)
        for index, entry in enumerate(referee.replay_round(recorded), 1):
            before, table = table, table.copy()
            table.play(entry)
            yield Step(number, index, table, scores, _caption(record, before, entry, table))


def step_after(key: str, steps: list[Step], index: int) -> int:
    """Return the step that a key leads to."""
    if key in FORWARD or key in BACK:
        return min(max(index + (1 if key in FORWARD else -1), 0), len(steps) - 1)
    starts = [0, len(steps) - 1]
    if key in ("t", "T", "r", "R"):
        starts += [at for at, step in enumerate(steps) if step.move == 0]
    if key in ("t", "T"):
        starts += [
            at for at in range(1, len(steps)) if steps[at].table.turn != steps[at - 1].table.turn
        ]
    if key in ("t", "r", "e"):
        return min((at for at in starts if at > index), default=index)
    if key in ("T", "R", "s"):
        return max((at for at in starts if at < index), default=index)
    return index


def _index_of(steps: list[Step], round_number: int, move: int) -> int:
    for index, step in enumerate(steps):
        if (step.round, step.move) == (round_number, move):
            return index
    raise RecordError(f"this match has no move {move} in round {round_number}")


def _browse(console: Console, record: Record, steps: list[Step], index: int) -> None:
    with console.screen() as screen:
        while True:
            ending = _ending(record) if index == len(steps) - 1 else ""
            screen.update(Group(_picture(record, steps[index]), _line(ending), Text(KEYS, "dim")))
            try:
                key = typer.getchar()
            except (KeyboardInterrupt, EOFError):
                return
            if key in ("q", "Q", "\x1b", ""):
                return
            index = step_after(key, steps, index)


def _caption(record: Record, before: Round, entry: Move, after: Round) -> str:
    seat = STOPS.index(entry) if entry in STOPS else before.turn
    card = before.card_of(entry)
    caption = f"{record.players[seat].name}: {entry}"
    if card is not None:
        caption += f" ({card_name(card)})"
    if after.upheld:
        caption += f". Stop is upheld, for {after.upheld.words}"
    elif entry in STOPS:
        caption += ", a wrong call"
    if after.is_over:
        caption += f". A {after.end}, {after.points[0]} to {after.points[1]}"
    return caption


def _ending(record: Record) -> str:
    result = record.result
    if result is None:
        return "The match is not over."
    verdict = (
        "Nobody wins" if result.winner is None else f"{record.players[result.winner].name} wins"
    )
    detail = f": {result.detail}" if result.detail else ""
    return f"{verdict}, {result.scores[0]} to {result.scores[1]} ({result.reason}{detail})"


def _picture(record: Record, step: Step) -> Text:
    heading = f"{step.table.variant.title}, round {step.round}, move {step.move}"
    seats = [
        f"{player.name} (seat {seat}) {step.scores[seat]}"
        for seat, player in enumerate(record.players)
    ]
    diagram = Text(str(step.table))
    diagram.highlight_regex(r"\b[A2-9TJQK][DH]\b", "red")
    diagram.highlight_regex(r"\[\d+\]", "blue")
    diagram.highlight_regex(r"seat .*to move", "bold")
    lines = [Text(heading, "bold"), _line(", ".join(seats)), _line(step.caption), Text(), diagram]
    return Text("\n").join(lines)


def _line(text: str) -> Text:
    """Return somebody's words as one line, neither markup nor a command to the terminal."""
    return Text(" ".join(printable(text).split()))
