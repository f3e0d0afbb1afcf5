"""Beginning a pairing's next match, on a worker or at a table, and aborting one."""

from django.utils import timezone

from ladder.matches import finishing
from ladder.matches.creation import queue_match
from ladder.matches.models import Match
from ladder.play import tables
from ladder.tournaments import notices
from ladder.tournaments.models import Pairing


def begin_match(pairing: Pairing) -> None:
    """Seats alternate within a pairing. Call this inside `locked_tournament`."""
    tournament = pairing.tournament
    seat_of_first = pairing.matches.filter(is_replayed=False).count() % 2
    seeds = pairing.pair[::-1] if seat_of_first else pairing.pair
    entrants = {e.seed: e for e in tournament.entrants.with_players().filter(seed__in=seeds)}
    first, second = (entrants[seed] for seed in seeds)
    terms = tournament.terms(with_a_person=not (first.player.is_bot and second.player.is_bot))
    if first.version and second.version:
        match = queue_match(
            terms, first.version, second.version, requested_by=tournament.organiser_id
        )
    else:
        start_by = timezone.now() + tournament.wait
        participants = first.version or first.player, second.version or second.player
        table = tables.open_table(terms, *participants, start_by=start_by)
        notices.notify_match_ready(tournament, table)
        match = table.match
    pairing.matches.create(tournament=tournament, match=match, seat_of_first=seat_of_first)
    pairing.stage, pairing.held_until = Pairing.Stage.PLAYING, None
    pairing.save()


def abort_tournament_match(match: Match) -> None:
    if not match.queue:
        tables.abort_table(match)
    while match.queue and not match.has_ended:  # a worker may claim it just before the abort
        finishing.abort_match(match)
        match.refresh_from_db()
