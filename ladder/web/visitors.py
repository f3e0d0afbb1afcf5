"""Who is asking."""

from django.http import HttpRequest

from ladder.accounts.models import Account


class SignedIn(HttpRequest):
    """The request that a view behind `login_required` gets."""

    user: Account
