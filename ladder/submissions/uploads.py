"""Turning an upload into a bot, or into a new version of one."""

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Max

from bots.packages import MAX_PACKED_BYTES, Package, PackageError, read_upload
from ladder.accounts import names
from ladder.accounts.models import Account
from ladder.refusals import Refusal, check_daily_quota
from ladder.submissions.models import Bot, Source, Version
from ladder.workers import leases, queues
from ladder.workers.fleet import Fleet


def read(file: UploadedFile) -> Package:
    try:
        # One byte more than is allowed lets the reader see that it is too much.
        package = read_upload(file.name or "", file.read(MAX_PACKED_BYTES + 1))
    except PackageError as error:
        raise Refusal("bad-package", str(error)) from None
    Fleet().check_language(package.language)
    return package


@transaction.atomic
def create_bot(owner: Account, name: str, package: Package, description: str = "") -> Bot:
    bot = register(Bot(owner=owner, name=name, description=description))
    add_version(bot, package)
    return bot


def register(bot: Bot) -> Bot:
    """Save a new bot, if its name is free and its owner has room for it."""
    if owner := bot.owner:
        names.lock(owner)
        if owner.bots.named(bot.name).exists():
            advice = "Choose another name, or upload a new version of it."
            raise Refusal("name-taken", f"You already have a bot called {bot}. {advice}")
        check_room_for_a_bot(owner)
        check_daily_quota(owner.bots.all(), settings.ARENA_UPLOADS_PER_DAY, "new bots")
    with names.taking(bot.name):
        bot.save()
    return bot


def check_room_for_a_bot(owner: Account) -> None:
    limit = settings.ARENA_BOTS_PER_ACCOUNT
    if owner.bots.exclude(state=Bot.State.RETIRED).count() >= limit:
        raise Refusal("too-many-bots", f"An account has at most {limit} bots. Retire one first.")


@transaction.atomic
def add_version(bot: Bot, package: Package) -> Version:
    """Store the package and queue its trial. The bot plays on as it is until that passes."""
    if bot.state == Bot.State.RETIRED:
        raise Refusal("retired", f"{bot} is retired. Bring it back first, or make a new bot.")
    if bot.is_remote:
        raise Refusal("remote", f"{bot} runs on your machine. Upload this under another name.")
    if bot.owner:
        names.lock(bot.owner)
        uploads = Version.objects.filter(bot__owner=bot.owner)
        check_daily_quota(uploads, settings.ARENA_UPLOADS_PER_DAY, "uploads")
    version = draft_version(bot, package)
    leases.offer_new(version, queues.for_trial(package.language))
    return version


def draft_version(bot: Bot, package: Package) -> Version:
    # Written afresh, since a deleted account leaves its sources' rows empty.
    Source.objects.update_or_create(digest=package.digest, defaults={"archive": package.to_zip()})
    last = bot.versions.aggregate(last=Max("number", default=0))["last"]
    return Version(bot=bot, number=last + 1, source_id=package.digest, language=package.language)
