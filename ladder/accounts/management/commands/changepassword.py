"""Replaces Django's command, which saves the whole row and leaves the tokens working."""

import getpass
from typing import Any

from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.management.commands import changepassword
from django.core.management import CommandError

from ladder.accounts.models import Account
from ladder.accounts.passwords import replace_password
from ladder.refusals import Refusal

TRIES = 3


class Command(changepassword.Command):
    help = "Reset an account's password, and end its sessions and API tokens."

    def handle(self, *_: Any, **options: Any) -> str:
        name = options["username"] or getpass.getuser()
        account = Account.objects.named(name).first()
        if account is None:
            raise CommandError(f"There is no account called {name}.")
        try:
            ended = replace_password(account, self._ask(account), end_tokens=True)
        except Refusal as refusal:
            raise CommandError(refusal) from None
        return (
            f"The password of {account} is changed. API tokens ended: {ended}. "
            f"Email address on file: {account.email or 'none'}."
        )

    def _ask(self, account: Account) -> str:
        for _ in range(TRIES):
            first, second = getpass.getpass(), getpass.getpass("Password (again): ")
            form = SetPasswordForm(account, {"new_password1": first, "new_password2": second})
            if form.is_valid():
                return first
            for errors in form.errors.values():
                self.stderr.write(" ".join(map(str, errors)))
        raise CommandError(f"The password of {account} is unchanged, after {TRIES} tries.")
