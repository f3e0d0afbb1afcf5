"""Who a token is at a table."""

from rest_framework.request import Request

from ladder.accounts.models import Player
from ladder.api.authentication import account_of


def player_of(request: Request) -> Player:
    return account_of(request)


def viewers_of(request: Request) -> list[Player]:
    """Nobody, for a spectator with no token."""
    return [player_of(request)] if request.auth else []
