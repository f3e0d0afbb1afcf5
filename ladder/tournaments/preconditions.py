"""Who may do what to a tournament, and when."""

from ladder.accounts.models import Player
from ladder.refusals import Forbidden, Refusal
from ladder.submissions.owners import owner_id_of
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
    _check_one_each(tournament)


def _check_one_each(tournament: Tournament) -> None:
    seen: dict[int, Player] = {}
    for entrant in tournament.entrants.present().with_players() if tournament.one_each else []:
        player, owner_id = entrant.player, owner_id_of(entrant.player)
        if owner_id and seen.setdefault(owner_id, player) != player:
            raise Refusal(
                "one-each",
                f"{seen[owner_id]} and {player} are one person's, and each person has one "
                "entrant. Take one of them out first.",
            )
