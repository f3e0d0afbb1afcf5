"""Recomputing a ladder's ratings from its matches, to check the ledger against."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from django.db import transaction

from ladder.matches.models import Match
from ladder.ratings import elo, ledger, rescaling
from ladder.ratings.models import LedgerRow
from ladder.seasons.models import Entry, Ladder


def differences(ladder: Ladder) -> Iterator[str]:
    """Yield a sentence for each way in which the ledger and the matches disagree.

    Results and versions come from the matches. The ledger gives the order of events, each row's
    uncertainty, and the ratings at which house bots were fixed.
    """
    with transaction.atomic():
        ladder.lock()  # for a moment, so that the ratings and the last row belong together
        last = ledger.last_number(ladder)
        entries = list(ladder.entries.select_related("player"))
    recount = _Recount(entries)
    rows = ladder.ledger.filter(number__lte=last).order_by("number")
    rows = rows.select_related("match").prefetch_related("match__seats__player")
    for event in _events(rows.iterator(2000)):
        yield from recount.check(event)
    for entry in entries:
        if not _same(entry.rating, rating := recount.ratings[entry.player_id]):
            yield f"{entry.player} is rated {entry.rating:.3f}, and should be {rating:.3f}."
    yield from _never_rated(ladder)


class _Recount:
    def __init__(self, entries: list[Entry]) -> None:
        self.player_of_entry = {entry.pk: entry.player_id for entry in entries}
        self.ratings = {entry.player_id: entry.starting_rating for entry in entries}
        self.played: Counter[tuple[int, int | None]] = Counter()
        self.number = 0

    def check(self, rows: list[LedgerRow]) -> Iterator[str]:
        """Check the rows of one event: a match, a match's voiding, a new season or a new scale."""
        before = {player: self.ratings[player] for player in map(self._player, rows)}
        match = rows[0].match
        if match and rows[0].kind == LedgerRow.Kind.MATCH:
            if match.status != Match.Status.FINISHED or len(rows) != 2:
                yield f"Match {match.pk} is {match.status}, and has {len(rows)} rows."
            yield from self._play(match, {self._player(row): row for row in rows})
        elif rows[0].kind == LedgerRow.Kind.SCALE:
            self._rescale(rows)
        else:
            for row in rows:
                self.ratings[self._player(row)] = self._adjusted(row)
        for row in rows:
            yield from self._compare(row, before[self._player(row)])

    def _play(self, match: Match, rows: dict[int, LedgerRow]) -> Iterator[str]:
        seats = list(match.seats.all())
        uncertainties = {player: row.uncertainty or 0 for player, row in rows.items()}
        first, second = (
            elo.Rating(
                self.ratings[s.player_id], uncertainties.get(s.player_id, 0), s.version_id is None
            )
            for s in seats
        )
        for seat, own, other in zip(seats, (first, second), (second, first), strict=True):
            step, row = elo.step(own, other, seat.score), rows.get(seat.player_id)
            if row is None or row.uncertainty is None:
                played = self.played[seat.player_id, seat.version_id]
                step = replace(step, k=_k_by_count(played, is_bot=seat.player.is_bot))
            if row and row.k != step.k:
                yield f"Row {row.number} has a K of {row.k}, and should have {step.k}."
            self.ratings[seat.player_id] = step.after
            self.played[seat.player_id, seat.version_id] += 1

    def _rescale(self, rows: list[LedgerRow]) -> None:
        fixed = {self._player(row): row.after for row in rows if row.uncertainty == 0}
        have_played = {player for player, _ in self.played}
        moves = [(self.ratings[player], fixed[player]) for player in have_played & set(fixed)]
        for player in map(self._player, rows):
            converted = rescaling.convert_rating(self.ratings[player], moves)
            self.ratings[player] = fixed.get(player, converted)

    def _adjusted(self, row: LedgerRow) -> float:
        rating = self.ratings[self._player(row)]
        if row.match is None:
            return elo.carried_over(rating)
        if row.uncertainty == 0:
            return rating
        return rating - row.match.ledger.get(entry=row.entry_id, kind=LedgerRow.Kind.MATCH).change

    def _compare(self, row: LedgerRow, before: float) -> Iterator[str]:
        if row.number != self.number + 1:
            yield f"Row {row.number} follows row {self.number}."
        self.number, after = row.number, self.ratings[self._player(row)]
        if not (_same(row.before, before) and _same(row.after, after)):
            yield (
                f"Row {row.number} goes from {row.before:.3f} to {row.after:.3f}, "
                f"and should go from {before:.3f} to {after:.3f}."
            )

    def _player(self, row: LedgerRow) -> int:
        return self.player_of_entry[row.entry_id]


def _k_by_count(matches_before: int, *, is_bot: bool) -> int:
    """The K that was given to rows with no uncertainty."""
    if matches_before < 30:
        return 40
    return 10 if is_bot and matches_before >= 100 else 20


def _events(rows: Iterable[LedgerRow]) -> Iterator[list[LedgerRow]]:
    """Group the rows by event. An event has at most one row for each entry."""
    for _, alike in groupby(rows, key=lambda row: (row.kind, row.match_id, row.season_id)):
        event: dict[int, LedgerRow] = {}
        for row in alike:
            if row.entry_id in event:
                yield list(event.values())
                event = {}
            event[row.entry_id] = row
        yield list(event.values())


def _never_rated(ladder: Ladder) -> Iterator[str]:
    settled = ladder.matches.filter(
        unrated_because="", match__status=Match.Status.FINISHED, match__needs_settling=False
    )
    for match_id in settled.filter(match__ledger=None).values_list("match", flat=True):
        yield f"Match {match_id} is finished, and isn't in the ledger."


def _same(first: float, second: float) -> bool:
    return math.isclose(first, second, abs_tol=1e-6)
