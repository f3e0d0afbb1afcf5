"""Admitting entrants to a tournament that is under way."""

from django.db.models import Max

from ladder.refusals import Refusal
from ladder.tournaments import eligibility, seeding
from ladder.tournaments.models import Tournament
from ladder.tournaments.preconditions import check_upcoming


def check_taking_entrants(tournament: Tournament, asked_by: object) -> None:
    if not (tournament.takes_latecomers and tournament.belongs_to(asked_by)):
        check_upcoming(tournament)


def seed_latecomers(tournament: Tournament) -> None:
    """Give those who have just been entered the last seeds. They play from the next round."""
    late = list(tournament.entrants.present().filter(seed=None).with_players())
    for entrant in late:
        if not eligibility.can_start(tournament, entrant.player):
            raise Refusal("not-ready", f"{entrant} has no version that is ready. Wait for one.")
    last_seed = tournament.entrants.aggregate(last=Max("seed"))["last"]
    seeding.number(tournament, late, first_seed=last_seed + 1)
