"""Changing a table: lock it, store what its referee has played, and start the next turn."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from ladder.cards.frame_recorder import FrameRecorder
from ladder.cards.frames import Frame
from ladder.cards.snapshots import snapshot_of
from ladder.matches import finishing, records
from ladder.matches.models import Match
from ladder.play import clocks, downtime
from ladder.play.models import BotJob, Table
from ladder.realtime import pubsub
from ladder.submissions.models import Version
from ladder.workers import leases, queues


@contextmanager
def locked_table(table_id: int) -> Iterator[Table]:
    """Yield the table, freshly read and locked, inside a transaction."""
    downtime.extend_deadlines()
    with transaction.atomic():
        # A separate query, because PostgreSQL doesn't reread joined rows after waiting for a lock.
        Table.objects.select_for_update(no_key=True).values("pk").get(pk=table_id)
        yield Table.objects.with_players().get(pk=table_id)


def save_and_advance(table: Table, referee: FrameRecorder) -> None:
    """Store what the referee has played, and then finish the match or start the next turn."""
    BotJob.objects.filter(table=table).delete()
    if table.has_begun:
        _play_bots_forced_moves(table, referee)
    played = _update_snapshot(table, referee)
    if referee.result:
        clocks.stop(table, played)
        finishing.finish_match(table.match, referee.record())
        queues.send_task("settle_match", table.pk, queue=queues.LIVE)
    else:
        records.store_record(table.match, referee.record())
        if table.has_begun:
            clocks.stop(table, played)
            _start_turn(table, referee.turn)
    save_and_publish(table)


def save_mid_turn(table: Table, referee: FrameRecorder) -> None:
    """Store the moves of a bot whose worker is still playing."""
    _update_snapshot(table, referee)
    records.store_record(table.match, referee.record())
    save_and_publish(table)


def save_and_publish(table: Table) -> None:
    """Save the table, and notify its players and its spectators."""
    table.revision += 1
    table.save()
    unhosted_seats = [seat for seat in table.seats if not seat.version_id]
    pubsub.publish(
        pubsub.table_topic(table.pk),
        *(pubsub.player_topic(seat.player_id) for seat in unhosted_seats),
    )


def publish_ratings(match: Match) -> None:
    """Send a table's state once more, now that its result can show the changes in rating."""
    is_live = not all(seat.version_id for seat in match.seats.all())
    if is_live and Table.objects.filter(pk=match.pk, match__for_ladder__isnull=False).exists():
        with locked_table(match.pk) as table:
            save_and_publish(table)


def queue_bot_job(table: Table, version: Version, *, is_hint: bool = False) -> None:
    person = next((seat.player for seat in table.seats if not seat.player.is_bot), None)
    job = BotJob(table=table, version=version, is_hint=is_hint, requested_by=person)
    leases.enqueue(job, queues.for_turn(version.runtime))


def _play_bots_forced_moves(table: Table, referee: FrameRecorder) -> None:
    seats = [seat.number for seat in table.seats if seat.player.is_bot]
    if seats:
        referee.play_forced(seats[0] if len(seats) == 1 else None)


def _update_snapshot(table: Table, referee: FrameRecorder) -> list[Frame]:
    """Update the table's snapshot, and return the frames that are new."""
    played = referee.take_frames()
    earlier = [f for f in table.scene.get("frames", []) if f["entry"] <= referee.entries]
    inherited = table.setup.opening.entries if table.setup.opening else 0
    table.scene = snapshot_of(referee, earlier + played or [referee.frame()], inherited)
    table.turn = referee.turn if table.has_begun and not referee.result else None
    table.hint = ""
    return played


def _start_turn(table: Table, turn: int) -> None:
    match = table.match
    if match.status == Match.Status.QUEUED:
        match.status, match.started_at = Match.Status.RUNNING, timezone.now()
        match.save(update_fields=["status", "started_at"])
    clocks.start(table, turn)
    if version := table.seats[turn].version:
        queue_bot_job(table, version)
