"""Which version of a bot plays, and whether it plays at all."""

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from ladder.accounts.models import Account
from ladder.refusals import Forbidden, Refusal
from ladder.submissions.models import Bot, Version

OWNERS_STATES = [Bot.State.ACTIVE, Bot.State.PAUSED, Bot.State.RETIRED]


def playing_version(bot: Bot) -> Version:
    """The version to put in a match that someone asks for, or a refusal that says why not."""
    if bot.is_remote:
        raise Refusal("remote", f"{bot} is a remote bot, and this is for bots that the site runs.")
    if bot.current is None:
        raise Refusal("not-ready", f"{bot} has no version that has passed its trial.")
    check_active(bot)
    return bot.current


def check_active(bot: Bot) -> None:
    if bot.state != Bot.State.ACTIVE:
        raise Refusal("not-ready", f"{bot} is {bot.state}, so it isn't playing.")


@transaction.atomic
def activate_after_trial(version: Version) -> None:
    """Make a version current after its trial, unless a later upload has already passed."""
    version.bot.lock()
    version.refresh_from_db(fields=["sent_at"])  # it may have been sent again during its trial
    later = version.bot.versions.filter(sent_at__gt=version.sent_at, status=Version.Status.READY)
    if not later.exists():
        _make_current(version)


def find_version(bot: Bot, number: int) -> Version:
    version = bot.versions.filter(number=number).first()
    if version is None:
        raise Refusal("unknown-version", f"{bot} has no version {number}.")
    return version


def check_ready(version: Version) -> None:
    if version.status != Version.Status.READY:
        raise Refusal("not-ready", f"{version} hasn't passed a trial. Choose a ready version.")


@transaction.atomic
def roll_back(version: Version) -> None:
    check_ready(version)
    lock_bot(version.bot)
    _make_current(version)


@transaction.atomic
def set_state(bot: Bot, state: str) -> None:
    """Pause, retire or resume a bot, as its owner asks."""
    if state not in OWNERS_STATES:
        raise Refusal("invalid", f"A bot can be made {', '.join(OWNERS_STATES)}.")
    lock_bot(bot)
    if bot.state == Bot.State.RETIRED and state != bot.state and bot.owner:
        check_room_for_a_bot(bot.owner)
    if state != Bot.State.RETIRED and bot.is_barred:
        raise Forbidden("barred", f"The site's operator benched {bot}. Ask them to bring it back.")
    bot.state, bot.bench_reason, bot.active_since = state, "", timezone.now()
    bot.save(update_fields=["state", "bench_reason", "active_since"])


def lock_bot(bot: Bot) -> None:
    """Lock it and reload its state. The owner is locked first, as in a ban, to avoid a deadlock."""
    if bot.owner:
        bot.owner.lock()
    bot.lock()
    bot.refresh_from_db(fields=["state", "is_barred"])


def check_room_for_a_bot(owner: Account) -> None:
    limit = settings.ARENA_BOTS_PER_ACCOUNT
    if owner.bots.exclude(state=Bot.State.RETIRED).count() >= limit:
        raise Refusal("too-many-bots", f"An account has at most {limit} bots. Retire one first.")


def bench_bot(version: Version, reason: str) -> None:
    playing = Bot.objects.filter(pk=version.bot_id, current=version, state=Bot.State.ACTIVE)
    playing.update(state=Bot.State.BENCHED, bench_reason=reason)


def _make_current(version: Version) -> None:
    bot = Bot.objects.filter(pk=version.bot_id)
    bot.update(current=version, active_since=timezone.now())
    benched = bot.filter(state=Bot.State.BENCHED, is_barred=False)
    benched.update(state=Bot.State.ACTIVE, bench_reason="")
