"""Starting the comparison of each candidate that is to take over if it is stronger."""

from contextlib import suppress
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from ladder.comparisons import series
from ladder.comparisons.models import Comparison
from ladder.matches.models import variant_choices
from ladder.refusals import Refusal
from ladder.submissions import lifecycle
from ladder.submissions.models import AWAITS_COMPARISON, Bot, Promotion, Version


class Waiting(NamedTuple):
    """A candidate, with its comparison or else the reason why that can't start yet."""

    version: Version
    comparison: Comparison | None
    obstacle: str


def start_due_comparisons() -> None:
    busy = Comparison.objects.filter(is_over=False).values("owner")
    for version in _due().exclude(bot__owner__in=busy):
        with suppress(Refusal):  # it waits, and the bot's page says why
            _start(version)


def waiting_candidates(bot: Bot) -> list[Waiting]:
    return [_describe(version) for version in _due().filter(bot=bot)]


def usual_variant(bot: Bot, candidate: Version | None = None) -> str:
    """That of the first ladder that the bot joined and hasn't left, if its versions play it."""
    entries = bot.entries.filter(has_left=False).order_by("pk")
    choices = [*entries.values_list("ladder__variant", flat=True), *dict(variant_choices())]
    versions = [version for version in (bot.current, candidate) if version]
    shared = (slug for slug in choices if not any(v.why_not_variant(slug) for v in versions))
    return next(shared, choices[0])


def _due() -> QuerySet[Version]:
    """The latest choice goes first, since its promotion makes the earlier ones needless."""
    due = Version.objects.filter(AWAITS_COMPARISON).exclude(bot__state=Bot.State.RETIRED)
    return due.select_related("bot__owner").defer("log", "error").order_by("-chosen_at")


@transaction.atomic
def _start(version: Version) -> None:
    bot = version.bot
    lifecycle.lock_bot(bot)
    version.refresh_from_db(fields=["promotion", "chosen_at"])
    if version.promotion != Promotion.IF_STRONGER or bot.owner is None:
        return
    if bot.current:
        series.check_can_start(bot.owner, version, bot.current)
        variant = usual_variant(bot, version)
        series.create_comparison(bot.owner, version, bot.current, variant, promote=True)
    elif not bot.versions.filter(
        status=Version.Status.CHECKING, promotion=Promotion.AFTER_TRIAL
    ).exists():
        lifecycle.make_current(version)  # there is no version to beat, and none is coming


def _describe(version: Version) -> Waiting:
    bot = version.bot
    running = Comparison.objects.filter(owner=bot.owner_id, is_over=False, promote=True)
    if comparison := running.filter(a=version, b=bot.current_id or 0).first():
        return Waiting(version, comparison, "")
    try:
        if bot.owner and bot.current:
            series.check_can_start(bot.owner, version, bot.current)
    except Refusal as refusal:
        return Waiting(version, None, str(refusal))
    return Waiting(version, None, "")
