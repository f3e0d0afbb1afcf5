"""Hashing and replacing a password, and ending what the old one gave access to."""

from django.contrib.auth.hashers import PBKDF2PasswordHasher, make_password
from django.db import transaction

from ladder.accounts import tokens
from ladder.accounts.models import Account
from ladder.http.slow_work import slow_work


def replace_password(account: Account, password: str, *, end_tokens: bool) -> int:
    """Returns how many tokens were ended. Sessions and reset links end with the old password."""
    hashed = make_password(password)  # slow, so before the transaction
    with transaction.atomic():
        account.lock_and_check_access()
        Account.objects.filter(pk=account.pk).update(password=hashed, pending_email="")
        ended = tokens.revoke_all(account) if end_tokens else 0
    account.password, account.pending_email = hashed, ""
    return ended


class PasswordHasher(PBKDF2PasswordHasher):
    """Checking a password also comes through `encode`."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        with slow_work("passwords"):
            return super().encode(password, salt, iterations)
