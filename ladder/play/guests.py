"""People who play without an account."""

import secrets

from django.conf import settings
from django.utils.crypto import salted_hmac

from ladder.accounts.models import Player
from ladder.play.models import GuestPass
from ladder.refusals import check_daily_quota


def create_guest(address: str) -> Player:
    """Make a guest for a visitor from this network address."""
    digest = salted_hmac("guest", address, algorithm="sha256").hexdigest()
    check_daily_quota(
        GuestPass.objects.filter(address=digest),
        settings.ARENA_GUESTS_PER_ADDRESS,
        "new guests from one address",
    )
    GuestPass.objects.create(address=digest)
    length = 2
    while True:
        guest, is_new = Player.objects.get_or_create(name=f"guest:{secrets.token_hex(length)}")
        if is_new:
            return guest
        length += 1
