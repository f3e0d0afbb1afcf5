"""Short ways to make the people, bots, ladders and matches that a test is about."""

from itertools import count

import msgspec
from django.test import Client
from django.utils import timezone
from rest_framework.test import APIClient

from bots.packages import read_upload
from bots.record import Result
from bots.trial import Verdict
from ladder.accounts import names, tokens
from ladder.accounts.models import Account
from ladder.matches import finishing, records
from ladder.matches.creation import create_match, queue_match
from ladder.matches.models import Match
from ladder.seasons import entries, ladders
from ladder.seasons.models import Ladder, LadderMatch
from ladder.submissions import trials, uploads
from ladder.tasks.matches import settle_match
from ladder.web.accounts import recent_password
from ladder.workers.models import Worker

FIRST_LEGAL = """\
import json, sys
for line in sys.stdin:
    print(json.dumps({"move": json.loads(line)["legal"][0]}), flush=True)
"""
PASSWORD = "a long enough password"

_numbers = count(1)


def person(name=None):
    name = name or f"person-{next(_numbers)}"
    return Account.objects.named(name).first() or names.sign_up(name, PASSWORD)


def package(source=None, filename="bot.py"):
    content = (source or f"{FIRST_LEGAL}# {next(_numbers)}\n").encode()
    return uploads.Upload.of(read_upload(filename, content))


def bot(name=None, owner=None, source=None, on=None):
    """A ready bot, spared its trial, and entered on the ladder `on`."""
    made = uploads.create_bot(owner or person(), name or f"bot-{next(_numbers)}", package(source))
    _pass_trial(made.versions.get())
    made.refresh_from_db()
    if on:
        entries.join_ladder(on, made)
    return made


def version(of, source=None):
    """A new version, which takes over."""
    made = uploads.add_version(of, package(source))
    _pass_trial(made)
    of.refresh_from_db()
    return of.current


def ladder(slug=None, **fields):
    slug = slug or f"ladder-{next(_numbers)}"
    return ladders.create_ladder(
        Ladder(slug=slug, **{"name": slug, "variant": "crapette"} | fields)
    )


def worker(*languages, **fields):
    """A worker's row, as if it were up."""
    runtimes = dict.fromkeys(languages or ["python"], "1.0")
    fields = {"role": "matches", "runtimes": runtimes, "seen_at": timezone.now()} | fields
    return Worker.objects.create(name=f"worker-{next(_numbers)}", **fields)


def ladder_match(on, first, second):
    """A match on a ladder that is yet to be played."""
    if first.is_bot and second.is_bot:
        match = queue_match(on.terms, first.current, second.current)
    else:
        match = create_match(on.terms, *(p.current if p.is_bot else p for p in (first, second)))
    LadderMatch.objects.create(ladder=on, match=match)
    return match


def end(match, winner=0, *, scores=None, cause=None, settle=True):
    """Finish a match with the given result and no moves."""
    scores = scores or {0: (300, 100), 1: (100, 300), None: (200, 200)}[winner]
    reason = "forfeit" if cause else "round-limit" if winner is None else "target"
    result = Result(winner, scores, reason, cause, cause and f"It went wrong: {cause}.")
    match = Match.objects.get(pk=match.pk)
    finishing.finish_match(
        match, msgspec.structs.replace(records.full_record(match), result=result)
    )
    if settle:
        settle_match(match.pk)
    return match


def rated_match(on, first, second, winner=0, **result):
    return end(ladder_match(on, first, second), winner, **result)


def browser(account=None):
    """Signed in as `account`, who has just entered the password."""
    client = Client()
    if account:
        client.force_login(account, "django.contrib.auth.backends.ModelBackend")
        session = client.session
        session[recent_password.SESSION_KEY] = timezone.now().timestamp()
        session.save()
    return client


def api(account=None):
    client = APIClient()
    client.default_format = "json"
    if account:
        client.credentials(HTTP_AUTHORIZATION=f"Bearer {tokens.create_token(account, 'test')}")
    return client


def _pass_trial(version):
    trials.store_verdict(version, Verdict(passed=True))
