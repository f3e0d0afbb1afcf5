"""Telling a ladder's owner who one is, and letting them help with a forgotten password."""

from django.contrib.auth.models import update_last_login
from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from ladder.accounts.models import Account, Introduction
from ladder.refusals import Forbidden


def save_introduction(account: Account, to: Account, **told: str | bool) -> None:
    was_trusted = account.introductions.filter(to=to, may_reset=True).exists()
    if was_trusted and told.get("may_reset") is False:
        update_last_login(Account, account)  # which spoils every reset link made until now
    Introduction.objects.update_or_create(account=account, to=to, defaults=told)


def reset_url(account: Account, asked_by: Account) -> str:
    """The link that a reset by email would bring. It gives the whole account away."""
    if not account.introductions.filter(to=asked_by, may_reset=True).exists():
        raise Forbidden(
            "not-trusted",
            f"{account} hasn't allowed you to reset their password. Ask whoever runs this site.",
        )
    if account.is_staff or Introduction.objects.filter(to=account, may_reset=True).exists():
        raise Forbidden(
            "too-powerful",
            f"{account} can reset the passwords of others. Ask whoever runs this site.",
        )
    return reset_path(account)


def reset_path(account: Account) -> str:
    who = urlsafe_base64_encode(str(account.pk).encode())
    return reverse("reset-password", args=[who, default_token_generator.make_token(account)])
