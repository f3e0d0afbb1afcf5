"""Who may do what to a tournament, and when."""

from ladder.refusals import Forbidden, Refusal
from ladder.tournaments.models import Tournament


def check_organiser(account: object, tournament: Tournament) -> None:
    if not tournament.belongs_to(account):
        raise Forbidden("not-yours", f"Only its organiser can do that to {tournament}.")


def check_unfinished(tournament: Tournament) -> None:
    if tournament.has_ended:
        raise Refusal("over", f"{tournament} is {tournament.phase}, so nothing in it can change.")


def check_upcoming(tournament: Tournament) -> None:
    check_unfinished(tournament)
    if not tournament.is_upcoming:
        raise Refusal("started", f"{tournament} has started, so it is too late for that.")


def check_room(tournament: Tournament) -> None:
    title, most = tournament.system.title, tournament.system.max_entrants
    if tournament.entrants.present().count() > most:
        raise Refusal(
            "full", f"There is no room: the format {title} takes at most {most} entrants."
        )
