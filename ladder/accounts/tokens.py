"""Making API tokens, and recognising them."""

import hashlib
import secrets
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from ladder.accounts import names
from ladder.accounts.models import Account, Player, Token
from ladder.refusals import Refusal

PREFIX = "crp_"  # so that a leaked token can be recognised
USE_RESOLUTION = timedelta(minutes=5)  # spares a write for each request


@transaction.atomic
def issue(account: Account, name: str, plays_as: Player | None = None) -> str:
    """Return a new token's secret, which is never known again."""
    names.lock(account)
    if account.tokens.count() >= settings.ARENA_TOKENS_PER_ACCOUNT:
        raise Refusal(
            "too-many-tokens",
            f"An account has at most {settings.ARENA_TOKENS_PER_ACCOUNT} tokens. Revoke one first.",
        )
    secret = PREFIX + secrets.token_urlsafe(30)
    Token.objects.create(account=account, name=name, plays_as=plays_as, digest=_digest(secret))
    return secret


def live() -> QuerySet[Token]:
    return Token.objects.filter(account__is_active=True)


def recognise(secret: str) -> Token | None:
    token = live().select_related("account", "plays_as").filter(digest=_digest(secret)).first()
    now = timezone.now()
    if token and (token.used_at is None or token.used_at < now - USE_RESOLUTION):
        Token.objects.filter(pk=token.pk).update(used_at=now)
    return token


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
