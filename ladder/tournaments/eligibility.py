"""Who may be in a tournament."""

from django.db.models import F, Q

from ladder.accounts.models import Player
from ladder.refusals import Forbidden, Refusal
from ladder.seasons import entries
from ladder.seasons.models import Admits, Ladder
from ladder.seasons.suitability import why_not_source
from ladder.seasons.upload_deadline import counted_version
from ladder.submissions.models import Bot, Version
from ladder.submissions.owners import owner_id_of
from ladder.tournaments.models import Entrant, Entrants, Tournament

_HAS_CLOSED_ACCOUNT = Q(player__account__is_active=False) | Q(player__bot__owner__is_active=False)


def check_admitted(tournament: Tournament, player: Player) -> None:
    admits = Admits(tournament.admits)
    if not admits.includes(player):
        raise Refusal(
            "not-admitted",
            f"{tournament} is for {admits.label.lower()}, and {player} is a {player.kind}.",
        )
    if player.is_bot and player.bot.is_remote and not tournament.admits_remote:
        raise Refusal(
            "remote",
            f"{player} is remote, and {tournament} doesn't allow remote bots. "
            "Upload a bot, or ask the organiser to allow them.",
        )
    if player.is_bot and player.bot.state in (Bot.State.RETIRED, Bot.State.BENCHED):
        raise Refusal("not-ready", f"{player} is {player.bot.state}. Bring it back first.")
    if version := version_to_pin(tournament, player):
        reason = version.why_not_variant(tournament.variant)
        if reason := reason or why_not_source(tournament.ladder, version):
            raise Refusal("not-admitted", reason)
    if owner_id := owner_id_of(player):
        check_invited(tournament.ladder, owner_id, player)


def check_invited(ladder: Ladder | None, account_id: int, player: Player) -> None:
    if ladder and not entries.is_open_to(ladder, account_id):
        raise Forbidden(
            "not-invited",
            f"{ladder} and its tournaments are by invitation, and {player} has none. "
            f"Ask {ladder.owner} for the invitation link.",
        )


def is_admitted(tournament: Tournament, player: Player) -> bool:
    try:
        check_admitted(tournament, player)
    except Refusal:
        return False
    return True


def version_to_pin(tournament: Tournament, player: Player) -> Version | None:
    """A bot's version for the whole tournament, which its ladder's deadline for uploads binds."""
    deadline = tournament.ladder.upload_deadline if tournament.ladder else None
    return counted_version(player.bot, deadline) if player.is_bot else None


def can_start(tournament: Tournament, player: Player) -> bool:
    is_hosted = player.is_bot and not player.bot.is_remote
    is_ready = not is_hosted or version_to_pin(tournament, player) is not None
    return is_ready and is_admitted(tournament, player)


def with_closed_accounts() -> Entrants:
    return Entrant.objects.present().filter(_HAS_CLOSED_ACCOUNT)


def unable_to_go_on() -> Entrants:
    """Entrants with a closed account, a retired or barred bot, or a benched version."""
    return Entrant.objects.present().filter(
        _HAS_CLOSED_ACCOUNT
        | Q(player__bot__state=Bot.State.RETIRED)
        | Q(player__bot__is_barred=True)
        | Q(player__bot__state=Bot.State.BENCHED, player__bot__current=F("version"))
    )
