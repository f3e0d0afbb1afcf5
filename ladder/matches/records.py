"""A match's record, to and from the database."""

import msgspec

from bots import record as records
from bots.record import Record
from bots.referee import Referee
from ladder.matches.models import Match, Replay, Seat


def new_referee(match: Match) -> Referee:
    players = _players(match)
    return Referee(match.variant, match.seed, players, match.target, match.stop_calls, match.rules)


def full_record(match: Match) -> Record:
    """The record with its seed, which must not leave the server while the match is on."""
    replay = Replay.objects.filter(match=match).first()
    return unpack_record(replay, match) if replay else new_referee(match).record()


def unpack_record(replay: Replay, match: Match) -> Record:
    # Names come from the seats, so that a deleted account's name is in no replay.
    record = records.unpack(bytes(replay.packed))
    return msgspec.structs.replace(record, players=_players(match), limits=match.limits or None)


def public_record(match: Match) -> Record:
    return records.public(full_record(match))


def store_record(match: Match, record: Record) -> None:
    nameless = msgspec.structs.replace(record, players=(records.Player(""), records.Player("")))
    Replay.objects.bulk_create(
        [Replay(match=match, packed=records.pack(nameless))],
        update_conflicts=True,
        update_fields=["packed"],
        unique_fields=["match"],
    )


def _players(match: Match) -> tuple[records.Player, records.Player]:
    first, second = map(_player, match.seats.all())
    return first, second


def _player(seat: Seat) -> records.Player:
    return records.Player(
        name=seat.player.name,
        kind="bot" if seat.player.is_bot else "person",
        version=seat.version.digest if seat.version else None,
    )
