"""Updating pairings from their matches, and starting the next match that each needs."""

from django.db.models import Prefetch, QuerySet
from django.utils import timezone

from ladder.matches.models import Match
from ladder.tournaments import playing
from ladder.tournaments.formats.judging import PairingState
from ladder.tournaments.models import Pairing, Tournament, TournamentMatch

Stage = Pairing.Stage


def review_round(tournament: Tournament) -> bool:
    """Bring each pairing of the current round up to date. True once they are all decided."""
    present = set(tournament.entrants.present().values_list("seed", flat=True))
    undecided = list(_undecided(tournament).filter(round=tournament.round))
    for pairing in undecided:
        before = pairing.stage, pairing.result, pairing.held_until
        _review(pairing, (pairing.first in present, pairing.second in present))
        if (pairing.stage, pairing.result, pairing.held_until) != before:
            pairing.save()
    return all(pairing.is_decided for pairing in undecided)


def cancel_pairings(tournament: Tournament) -> None:
    for match in Match.objects.unfinished().filter(for_tournament__tournament=tournament):
        playing.abort_tournament_match(match)
    tournament.pairings.exclude(stage=Stage.DECIDED).update(stage=Stage.CANCELLED, held_until=None)


def _undecided(tournament: Tournament) -> QuerySet[Pairing]:
    links = TournamentMatch.objects.filter(is_replayed=False).select_related("match")
    pairings = tournament.pairings.exclude(stage=Stage.DECIDED)
    return pairings.prefetch_related(Prefetch("matches", links), "matches__match__seats")


def _review(pairing: Pairing, present: tuple[bool, bool]) -> None:
    tournament, links = pairing.tournament, list(pairing.matches.all())
    if links and not links[-1].match.has_ended:
        if all(present):
            return
        playing.abort_tournament_match(links[-1].match)
        links[-1] = TournamentMatch.objects.get(pk=links[-1].pk)  # it may have finished first

    is_aborted = bool(links) and links[-1].match.status == Match.Status.ABORTED
    played = [link.result for link in links if link.match.status == Match.Status.FINISHED]
    is_overdue = pairing.held_until is not None and pairing.held_until <= timezone.now()
    tie = PairingState(pairing.pair, present, played, is_abandoned=is_aborted and is_overdue)
    result = tournament.system.judge(tie, tournament.best_of)
    pairing.result = result or tie.total
    if result:
        pairing.stage, pairing.held_until = Stage.DECIDED, None
    elif is_aborted:
        if pairing.stage != Stage.HELD:
            pairing.stage, pairing.held_until = Stage.HELD, timezone.now() + tournament.wait
    elif pairing.queue:
        pairing.stage, pairing.held_until = Stage.WAITING, None
    else:
        playing.begin_match(pairing)
