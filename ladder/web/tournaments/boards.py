"""Pairings as a page shows them: in a round's list, or in a bracket."""

from dataclasses import dataclass

from ladder.tournaments.formats.judging import DecidedBy
from ladder.tournaments.models import Entrant, Pairing
from ladder.tournaments.results import Results

NOTES: dict[str, str] = {
    Pairing.Stage.SCHEDULED: "to come",
    Pairing.Stage.WAITING: "queued",
    Pairing.Stage.PLAYING: "playing",
    Pairing.Stage.HELD: "aborted",
    Pairing.Stage.CANCELLED: "cancelled",
    DecidedBy.PLAY: "",
    DecidedBy.BYE: "bye",
    DecidedBy.WALKOVER: "walkover",
    DecidedBy.POINTS: "on points",
    DecidedBy.SEED: "on seeding",
    DecidedBy.VOID: "not played",
}


@dataclass(frozen=True)
class Side:
    entrant: Entrant | None
    score: str = ""
    points: int = 0
    has_won: bool = False


@dataclass(frozen=True)
class Board:
    """`pairing` is None for a place in a bracket whose round hasn't been paired yet."""

    pairing: Pairing | None
    sides: list[Side]
    note: str = ""


def as_fraction(score: float) -> str:
    whole, quarters = divmod(round(4 * score), 4)
    return f"{whole or ''}{'¼½¾'[quarters - 1]}" if quarters else str(whole)


def board_of(results: Results, pairing: Pairing) -> Board:
    result = pairing.result
    sides = [
        Side(
            entrant,
            as_fraction(result.scores[side]) if any(result.scores) and entrant else "",
            result.points[side],
            result.winner == side,
        )
        for side, entrant in enumerate(results.sides(pairing))
    ]
    return Board(pairing, sides, NOTES[pairing.decided_by or pairing.stage])


def round_of(results: Results, number: int) -> list[Board]:
    pairings = results.tournament.pairings.filter(round=number)
    return [board_of(results, pairing) for pairing in pairings]


def bracket(results: Results) -> list[tuple[str, list[Board]]]:
    """Each round's title and its boards, from the first round to the final."""
    tournament = results.tournament
    rounds: list[list[Board]] = []
    for number in range(1, tournament.rounds + 1):
        drawn = [board_of(results, each) for each in results.pairings if each.round == number]
        rounds.append(drawn or _next_round(rounds[-1]))
    return [(tournament.round_title(number), boards) for number, boards in enumerate(rounds, 1)]


def _next_round(earlier: list[Board]) -> list[Board]:
    winners = [Side(next((s.entrant for s in b.sides if s.has_won), None)) for b in earlier]
    return [Board(None, winners[index : index + 2]) for index in range(0, len(winners), 2)]
