"""Who a visitor is: an account, or a guest whom the session remembers."""

from django.http import HttpRequest

from ladder.accounts.models import Account, Player
from ladder.play import guests

GUEST = "guest"


class SignedInRequest(HttpRequest):
    """The request that a view behind `login_required` gets."""

    user: Account


def visitor_players(request: HttpRequest) -> list[Player]:
    """The account first. One who signs in keeps the games that they began as a guest."""
    players: list[Player] = [request.user] if isinstance(request.user, Account) else []
    if GUEST in request.session:
        players += Player.objects.filter(pk=request.session[GUEST])
    return players


def player_for(request: HttpRequest) -> Player:
    """Who starts a new game. A visitor with no name yet becomes a guest."""
    if players := visitor_players(request):
        return players[0]
    guest = guests.create_guest(request.META.get("REMOTE_ADDR", ""))
    request.session[GUEST] = guest.pk
    return guest
