"""What an operator can do about a bot, an account or a ladder that misbehaves."""

from django.db import transaction

from ladder.accounts.models import Account
from ladder.ratings.corrections import void_matches_of
from ladder.seasons.models import Entry, Ladder
from ladder.submissions.models import Bot
from ladder.submissions.owners import players_of

BENCHED = "The site's operator benched it."
BANNED = "Its owner's account is banned."


def bench(bot: Bot, reason: str = BENCHED) -> None:
    """Its owner can resume it, so that a bot that was only broken needn't wait for the operator."""
    playable = Bot.objects.filter(pk=bot.pk).exclude(state=Bot.State.RETIRED)
    playable.update(state=Bot.State.BENCHED, bench_reason=reason)


@transaction.atomic
def ban(account: Account) -> None:
    """End its sessions and its tokens' use, and take it and its bots out of play."""
    Account.objects.filter(pk=account.pk).update(is_active=False)
    Entry.objects.filter(player__in=players_of(account)).update(has_left=True)
    for bot in account.bots.all():
        bench(bot, BANNED)


def lift_ban(account: Account) -> None:
    """Its owner then resumes the bots, and enters them again at the ratings that they had."""
    if not account.is_nameless:
        Account.objects.filter(pk=account.pk).update(is_active=True)


@transaction.atomic
def void_account(account: Account) -> int:
    """Void the matches of a person and of all their bots. Returns how many there were."""
    return sum(map(void_matches_of, players_of(account)))


def pause(ladder: Ladder, paused: bool) -> None:
    """Matches that are under way are still finished and rated."""
    Ladder.objects.filter(pk=ladder.pk).update(paused=paused)
