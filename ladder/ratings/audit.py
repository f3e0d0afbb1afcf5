"""Recomputing a ladder's ratings from its matches, to check the ledger against."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby

from django.db import transaction

from ladder.matches.models import Match, Seat
from ladder.ratings import elo, ledger
from ladder.ratings.models import LedgerRow
from ladder.seasons.models import STARTING_RATING, Ladder


def differences(ladder: Ladder) -> Iterator[str]:
    """Yield a sentence for each way in which the ledger and the matches disagree.

    Only the order of events is taken from the ledger: results and versions come from the matches.
    """
    with transaction.atomic():
        ladder.lock()  # for a moment, so that the ratings and the last row belong together
        last = ledger.last_number(ladder)
        entries = list(ladder.entries.select_related("player"))
    recount = _Recount({entry.pk: entry.player_id for entry in entries})
    rows = ladder.ledger.filter(number__lte=last).order_by("number")
    rows = rows.select_related("match").prefetch_related("match__seats__player")
    for _, event in groupby(rows.iterator(2000), key=lambda row: (row.kind, row.match_id)):
        yield from recount.check(list(event))
    for entry in entries:
        if not _same(entry.rating, rating := recount.ratings[entry.player_id]):
            yield f"{entry.player} is rated {entry.rating:.3f}, and should be {rating:.3f}."
    yield from _never_rated(ladder)


class _Recount:
    def __init__(self, player_of_entry: dict[int, int]) -> None:
        self.player_of_entry = player_of_entry
        self.ratings: dict[int, float] = defaultdict(lambda: STARTING_RATING)
        self.played: Counter[tuple[int, int | None]] = Counter()
        self.number = 0

    def check(self, rows: list[LedgerRow]) -> Iterator[str]:
        """Check the rows of one event: a match, a match's voiding, or a new season."""
        before = {player: self.ratings[player] for player in map(self._player, rows)}
        match = rows[0].match
        if match and rows[0].kind == LedgerRow.Kind.MATCH:
            if match.status != Match.Status.FINISHED or len(rows) != 2:
                yield f"Match {match.pk} is {match.status}, and has {len(rows)} rows."
            self._play(*match.seats.all())
        else:
            for row in rows:
                self.ratings[self._player(row)] = self._adjusted(row)
        for row in rows:
            yield from self._compare(row, before[self._player(row)])

    def _play(self, first: Seat, second: Seat) -> None:
        steps = {first: self._step(first, second), second: self._step(second, first)}
        for seat, step in steps.items():
            self.ratings[seat.player_id] = step.after
            self.played[seat.player_id, seat.version_id] += 1

    def _step(self, seat: Seat, other: Seat) -> elo.Step:
        return elo.step(
            self.ratings[seat.player_id],
            self.ratings[other.player_id],
            seat.score,
            self.played[seat.player_id, seat.version_id],
            is_bot=seat.player.is_bot,
        )

    def _adjusted(self, row: LedgerRow) -> float:
        rating = self.ratings[self._player(row)]
        if row.match is None:
            return elo.carried_over(rating)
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


def _never_rated(ladder: Ladder) -> Iterator[str]:
    settled = ladder.matches.filter(
        unrated_because="", match__status=Match.Status.FINISHED, match__needs_settling=False
    )
    for match_id in settled.filter(match__ledger=None).values_list("match", flat=True):
        yield f"Match {match_id} is finished, and isn't in the ledger."


def _same(first: float, second: float) -> bool:
    return math.isclose(first, second, abs_tol=1e-6)
