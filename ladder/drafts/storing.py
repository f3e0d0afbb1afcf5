"""Storing an author's runs and kept file, and clearing them away."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone

from bots.packages import MAX_PACKED_BYTES
from ladder.accounts.models import Account
from ladder.drafts.models import KeptFile, Run
from ladder.http.rate_limits import DAY, check_rate
from ladder.workers import leases, queues
from ladder.workers.fleet import Fleet

DEALS = 1_000_000
KEPT_RUNS = 3  # more than one, so that an author can work in several tabs
KEPT_FOR = timedelta(hours=1)


def random_deal() -> int:
    return 1 + secrets.randbelow(DEALS)


def start_run(run: Run) -> None:
    """Queue a new run. Deleting the older ones also limits how many an author has waiting."""
    Fleet().check_language(run.language)
    check_rate("runs", run.author.pk, limit=settings.ARENA_RUNS_PER_DAY, seconds=DAY)
    run.requested_by = run.author
    with transaction.atomic():
        run.author.lock_and_check_access()
        leases.enqueue(run, queues.for_trial(run.language))
        newest = run.author.runs.order_by("-pk").values("pk")[:KEPT_RUNS]
        run.author.runs.exclude(pk__in=newest).delete()


def keep_file(author: Account, file: UploadedFile) -> KeptFile:
    """It replaces the author's earlier file under a new id, so an older form can't send it."""
    file.seek(0)
    content = file.read(MAX_PACKED_BYTES + 1)  # a file that is too big must stay too big
    with transaction.atomic():
        author.lock_and_check_access()
        KeptFile.objects.filter(author=author).delete()
        return KeptFile.objects.create(author=author, name=file.name or "", content=content)


def delete_old_drafts() -> None:
    for model in (Run, KeptFile):
        model.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


def delete_drafts_of(author: Account) -> None:
    for model in (Run, KeptFile):
        model.objects.filter(author=author).delete()
