"""A tournament's results as rows for a spreadsheet."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import F

from ladder.matches.models import Seat
from ladder.tournaments.models import Entrant, Tournament
from ladder.tournaments.results import Results


def standings_rows(tournament: Tournament) -> Iterator[list[object]]:
    system = tournament.system
    figures = ["wins", "draws", "losses"]
    figures += ["points"] if system.has_bracket else ["score", *(t.name for t in system.tie_breaks)]
    notes = ["absence", "byes", "forfeits"]
    yield ["rank", "name", "kind", "owner", "version", "seed", *figures, *notes]
    results = Results(tournament)
    byes = Counter(meeting.winner for meeting in results.field.meetings if None in meeting.pair)
    seats = Seat.objects.filter(match__for_tournament__tournament=tournament)
    forfeited = seats.filter(match__reason="forfeit").exclude(number=F("match__winner"))
    forfeits = Counter(forfeited.values_list("player", flat=True))
    for line in results.standings:
        entrant, player = line.entrant, line.entrant.player
        yield [
            line.standing.rank,
            player.name,
            player.kind,
            str(player.bot.owner or "") if player.is_bot else "",
            entrant.version.number if entrant.version else "",
            entrant.seed,
            *(getattr(line.standing, figure) for figure in figures),
            entrant.absence,
            byes[entrant.seed],
            forfeits[player.pk],
        ]


def pairing_rows(tournament: Tournament) -> Iterator[list[object]]:
    results = Results(tournament)
    yield [
        *("round", "board", "first", "second", "first_score", "second_score"),
        *("first_points", "second_points", "winner", "stage", "decided_by"),
    ]
    for pairing in results.pairings:
        yield [
            pairing.round,
            pairing.board,
            *map(_name, results.sides(pairing)),
            *pairing.result.scores,
            *pairing.result.points,
            _name(results.entrant(pairing.meeting.winner)),
            pairing.stage,
            pairing.decided_by,
        ]


def _name(entrant: Entrant | None) -> str:
    return entrant.player.name if entrant else ""
