"""For the organiser: who would play as what, and then who is missing from their table."""

from dataclasses import dataclass

from ladder.accounts.models import Player
from ladder.play.attendance import is_at_table
from ladder.play.models import Table
from ladder.refusals import Refusal
from ladder.seasons import roster
from ladder.submissions.models import Bot, Version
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
        if entrant.absence:
            warning = ""
        elif can_start:
            warning = _warn(entrant.player, version, member)
        else:
            warning = _why_left_out(tournament, entrant.player, version)
        lines.append(Line(entrant, can_start, version, member.real_name if member else "", warning))
    return lines


def organisers_members(tournament: Tournament) -> list[roster.Member]:
    """The people of the tournament's ladder, if it is the organiser's own."""
    ladder = tournament.ladder
    is_own = ladder and ladder.belongs_to(tournament.organiser)
    return roster.members(ladder, tournament.admits) if ladder and is_own else []


def awaited(tournament: Tournament) -> list[tuple[Player, Table]]:
    """Those whose match can't begin until they come."""
    tables = Table.objects.unfinished().filter(match__for_tournament__tournament=tournament)
    return [
        (seat.player, table)
        for table in tables.with_players().order_by("pk")
        if not table.has_begun
        for seat in table.seats
        if not is_at_table(table, seat)
    ]


def _warn(player: Player, version: Version | None, member: roster.Member | None) -> str:
    if not player.is_bot:
        bot = member and member.bot
        return f"Has sent the bot {bot}, but must come and play." if bot else ""
    if player.bot.is_remote:
        return "" if player.bot.is_online else "It isn't connected, and must be for each match."
    is_late = version is not None and version.pk != player.bot.current_id
    return "A later version missed the deadline." if is_late else ""


def _why_left_out(tournament: Tournament, player: Player, version: Version | None) -> str:
    if player.is_bot:
        bot = player.bot
        if bot.is_barred:
            return "The operator has benched it."
        if bot.state == Bot.State.BENCHED:
            return "It is benched. Its owner can resume it, or send a new version."
        if bot.state == Bot.State.RETIRED:
            return "It is retired. Its owner can bring it back."
        if bot.is_remote and not tournament.admits_remote:
            return "It is remote. To let it play, allow remote bots in the settings."
        if not (bot.is_remote or version):
            return "It was sent too late." if bot.current_id else "No version is ready."
    try:
        eligibility.check_admitted(tournament, player)
    except Refusal as refusal:
        is_uninvited = refusal.code == "not-invited"
        return f"Has no invitation to {tournament.ladder}." if is_uninvited else str(refusal)
    return "The account is closed."
