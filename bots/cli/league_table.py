"""Showing a league: a live table while it plays, and the standings at its end."""

import math
import time
from collections.abc import Sequence
from itertools import pairwise
from typing import Self

from rich.console import Group
from rich.table import Table
from rich.text import Text

from bots.cli.terminal import counted, live_display
from bots.league import League, Outcome, Standing

_REDRAW_SECONDS = 0.2
_HEADINGS = ("Elo", "95%", "Matches", "Won", "Lost", "Drawn", "Forfeited")


class LiveTable:
    """A context manager. The table shows only on a terminal, and goes when the league stops."""

    def __init__(self, league: League, names: Sequence[str], total: int | None) -> None:
        self._league, self._names, self._total = league, names, total
        self._live, self._drawn_at = live_display(), -math.inf

    def __enter__(self) -> Self:
        if self._live.console.is_terminal:
            self._live.start()
            self._draw()
        return self

    def __exit__(self, *_: object) -> None:
        self._live.stop()

    def add(self, outcome: Outcome) -> None:
        self._league.add(outcome)
        if self._live.is_started and time.monotonic() > self._drawn_at + _REDRAW_SECONDS:
            self._draw()

    def _draw(self) -> None:
        self._live.update(standings_table(self._league, self._names, self._total), refresh=True)
        self._drawn_at = time.monotonic()


def standings_table(league: League, names: Sequence[str], total: int | None = None) -> Group:
    rows = league.standings()
    doubts = [league.is_in_doubt(upper.bot, lower.bot) for upper, lower in pairwise(rows)]
    table = Table(box=None, pad_edge=False)
    table.add_column("", justify="right", no_wrap=True)
    table.add_column("Bot", overflow="fold")
    for heading in _HEADINGS:
        table.add_column(heading, justify="right", no_wrap=True)
    for place, (row, is_in_doubt) in enumerate(zip(rows, [*doubts, False], strict=True), 1):
        rating = ("", "") if row.elo is None else (f"{row.elo:.0f}", f"±{row.margin:.0f}")
        counts = (row.matches, row.wins, row.losses, row.draws, row.forfeits)
        mark = "?" if is_in_doubt else " "
        table.add_row(f"{place}{mark}", Text(names[row.bot]), *rating, *(f"{n:,}" for n in counts))
    played = counted(league.matches, "match", "matches") + (f" of {total:,}" if total else "")
    if any(doubts):
        verdict = f"? marks a bot that may be {league.margin:g} Elo or more weaker than the next."
    else:
        verdict = f"The order is settled, but for neighbours within {league.margin:g} Elo."
    return Group(table, Text(f"{played}. {verdict}"))


def league_figures(league: League, typed: Sequence[str]) -> dict[str, object]:
    standings = [_row_figures(row, typed[row.bot]) for row in league.standings()]
    return {"standings": standings, "matches": league.matches, "settled": league.is_settled}


def _row_figures(row: Standing, typed: str) -> dict[str, object]:
    elo, margin = row.elo, row.margin or 0
    return {
        "bot": typed,
        "elo": elo,
        "elo_interval": None if elo is None else [elo - margin, elo + margin],
        "matches": row.matches,
        "wins": row.wins,
        "losses": row.losses,
        "draws": row.draws,
        "forfeits": row.forfeits,
    }
