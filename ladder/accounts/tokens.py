"""Making API tokens, and recognising them."""

import hashlib
import secrets
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from ladder.accounts.models import Account, Token
from ladder.refusals import Refusal

PREFIX = "crp_"  # so that a leaked token can be recognised
USE_RESOLUTION = timedelta(minutes=5)  # spares a write for each request


def issue(account: Account, name: str) -> str:
    """Return a new token's secret, which is never known again."""
    if account.tokens.count() >= settings.ARENA_TOKENS_PER_ACCOUNT:
        raise Refusal(
            "too-many-tokens",
            f"An account has at most {settings.ARENA_TOKENS_PER_ACCOUNT} tokens. Revoke one first.",
        )
    secret = PREFIX + secrets.token_urlsafe(30)
    Token.objects.create(account=account, name=name, digest=_digest(secret))
    return secret


def recognise(secret: str) -> Token | None:
    tokens = Token.objects.select_related("account").filter(account__is_active=True)
    token = tokens.filter(digest=_digest(secret)).first()
    now = timezone.now()
    if token and (token.used_at is None or token.used_at < now - USE_RESOLUTION):
        Token.objects.filter(pk=token.pk).update(used_at=now)
    return token


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
