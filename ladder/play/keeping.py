"""Changing a table: lock it, play on its referee, and keep what follows."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from ladder.matches import finishing, replays
from ladder.matches.models import Match
from ladder.play import bells, clocks, downtime
from ladder.play.frames import Frame
from ladder.play.models import Errand, Table
from ladder.play.narrator import Narrator
from ladder.play.scenes import scene_of
from ladder.submissions.models import Version
from ladder.workers import leases, queues


@contextmanager
def locked(table_id: int) -> Iterator[Table]:
    """Yield the table as it is now, and hold it for a transaction."""
    downtime.give_back()
    with transaction.atomic():
        # By itself: PostgreSQL wouldn't read a joined match again after waiting for the lock.
        Table.objects.select_for_update(no_key=True).values("pk").get(pk=table_id)
        yield Table.objects.with_players().get(pk=table_id)


def keep(table: Table, referee: Narrator) -> None:
    """Store what the referee has played, and set going whatever comes next."""
    Errand.objects.filter(table=table).delete()
    if table.has_begun:
        _play_bots_forced_moves(table, referee)
    played = _show(table, referee)
    if referee.result:
        clocks.stop(table, played)
        finishing.finish(table.match, referee.record())
        queues.send("settle_match", table.pk, queue=queues.LIVE)
    else:
        replays.store(table.match, referee.record())
        if table.has_begun:
            clocks.stop(table, played)
            _hand_over(table, referee.turn)
    announce(table)


def keep_in_mid_turn(table: Table, referee: Narrator) -> None:
    """Store the moves of a bot whose worker is still playing."""
    _show(table, referee)
    replays.store(table.match, referee.record())
    announce(table)


def announce(table: Table) -> None:
    """Save the table, and tell its players and its spectators."""
    table.revision += 1
    table.save()
    own_seats = [seat for seat in table.seats if not seat.version_id]
    bells.ring(bells.of_table(table.pk), *(bells.of_player(seat.player_id) for seat in own_seats))


def send_errand(table: Table, version: Version, *, is_hint: bool = False) -> None:
    person = next((seat.player for seat in table.seats if not seat.player.is_bot), None)
    errand = Errand(table=table, version=version, is_hint=is_hint, requested_by=person)
    leases.offer_new(errand, queues.for_turn(version.runtime))


def _play_bots_forced_moves(table: Table, referee: Narrator) -> None:
    seats = [seat.number for seat in table.seats if seat.player.is_bot]
    if seats:
        referee.play_forced(seats[0] if len(seats) == 1 else None)


def _show(table: Table, referee: Narrator) -> list[Frame]:
    """Bring the scene up to date, and return the frames that are new."""
    played = referee.take_frames()
    earlier = [f for f in table.scene.get("frames", []) if f["entry"] <= referee.entries]
    inherited = table.setup.opening.entries if table.setup.opening else 0
    table.scene = scene_of(referee, earlier + played or [referee.frame()], inherited)
    table.turn = referee.turn if table.has_begun and not referee.result else None
    table.hint = ""
    return played


def _hand_over(table: Table, turn: int) -> None:
    match = table.match
    if match.status == Match.Status.QUEUED:
        match.status, match.started_at = Match.Status.RUNNING, timezone.now()
        match.save(update_fields=["status", "started_at"])
    clocks.start(table, turn)
    if version := table.seats[turn].version:
        send_errand(table, version)
