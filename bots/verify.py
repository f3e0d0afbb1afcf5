"""Checking a match record against the rules."""

import msgspec

from bots.record import (
    FORMAT,
    FORMAT_WITH_RULES,
    Record,
    RecordError,
    Result,
    RoundRecord,
    seed_digest,
)
from bots.referee import Referee
from games.russian_bank import card_names
from games.russian_bank.dealing import deal_packs


def verify(record: Record) -> None:
    """Raise `RecordError`, naming the first thing in a record that breaks the rules."""
    referee = Referee.at_start_of(record)
    _expect("the format", record.format, FORMAT_WITH_RULES if referee.rules else FORMAT)
    if record.seed_sha256.lower() != seed_digest(referee.seed):
        raise RecordError("seed_sha256 is not the digest of the seed")
    if not record.rounds and not record.result:
        raise RecordError("there is no round and no result")
    for number, recorded in enumerate(record.rounds, 1):
        referee.expect_round(number)
        _verify_deal(referee, recorded)
        table = referee.round
        for _ in referee.replay_round(recorded):
            pass
        _expect(f"round {number}: the end", recorded.end, table.end)
        _expect(f"round {number}: the points", recorded.points, table.points)
    _verify_result(referee, record.result)


def _verify_deal(referee: Referee, recorded: RoundRecord) -> None:
    if recorded.deal is None:
        raise RecordError(f"round {referee.number}: the deal is missing")
    for seat, pack in enumerate(deal_packs(referee.variant, referee.seed, referee.number)):
        if tuple(recorded.deal[seat].split()) != card_names(pack):
            raise RecordError(
                f"round {referee.number}: the deal of seat {seat} doesn't follow from the seed"
            )


def _verify_result(referee: Referee, result: Result | None) -> None:
    if result is None:
        state = "over" if referee.result else "not over"
        raise RecordError(f"there is no result, and the match is {state}")
    _expect("the result's scores", result.scores, referee.scores)
    if referee.result:
        _expect("the result's reason", result.reason, referee.result.reason)
        _expect("the winner", result.winner, referee.result.winner)
    elif result.reason in ("target", "single", "round-limit"):
        raise RecordError(f'the result\'s reason is "{result.reason}", but the match is not over')
    elif result.reason == "aborted":
        _expect("the winner of an aborted match", result.winner, None)
    elif result.winner is None:
        raise RecordError(f'the result\'s reason is "{result.reason}", but there is no winner')
    if result.cause and result.reason != "forfeit":
        raise RecordError("the result has a cause, but is not a forfeit")


def _expect(what: str, recorded: object, actual: object) -> None:
    if recorded != actual:
        said, true = (msgspec.json.encode(value).decode() for value in (recorded, actual))
        raise RecordError(f"{what} should be {true}, but the record says {said}")
