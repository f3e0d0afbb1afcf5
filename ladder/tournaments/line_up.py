"""Who would play as what if a tournament started now, for its organiser to check."""

from dataclasses import dataclass

from ladder.seasons import roster
from ladder.submissions.models import Version
from ladder.submissions.owners import owner_id_of
from ladder.tournaments import eligibility, seeding
from ladder.tournaments.models import Entrant, Tournament


@dataclass(frozen=True)
class Line:
    entrant: Entrant
    can_start: bool
    version: Version | None
    real_name: str
    warning: str


def lines_of(tournament: Tournament) -> list[Line]:
    members = {member.account.pk: member for member in organisers_members(tournament)}
    starters = {entrant.pk for entrant in seeding.starters(tournament)}
    lines = []
    for entrant in tournament.entrants.with_players().prefetch_related("player__bot__current"):
        member, can_start = members.get(owner_id_of(entrant.player) or 0), entrant.pk in starters
        version = eligibility.version_to_pin(tournament, entrant.player)
        warning = "" if entrant.absence else _warn(entrant, can_start, version, member)
        lines.append(Line(entrant, can_start, version, member.real_name if member else "", warning))
    return lines


def organisers_members(tournament: Tournament) -> list[roster.Member]:
    """The people of the tournament's ladder, if it is the organiser's own."""
    ladder = tournament.ladder
    is_own = ladder and ladder.belongs_to(tournament.organiser)
    return roster.members(ladder, tournament.admits) if ladder and is_own else []


def _warn(
    entrant: Entrant, can_start: bool, version: Version | None, member: roster.Member | None
) -> str:
    player = entrant.player
    if not can_start:
        if player.is_bot and not player.bot.is_remote and version is None:
            return "It was sent too late." if player.bot.current_id else "No version is ready."
        return "It can't play now."
    if player.is_bot:
        is_late = version is not None and version.pk != player.bot.current_id
        return "A later version missed the deadline." if is_late else ""
    if member and member.bot:
        return f"Has sent the bot {member.bot}, but must come and play."
    return ""
