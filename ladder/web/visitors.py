"""Who a visitor is: an account, or a guest whom the session remembers."""

from django.http import HttpRequest

from ladder.accounts.models import Account, Player
from ladder.play import guests

GUEST = "guest"


class SignedInRequest(HttpRequest):
    """The request that a view behind `login_required` gets."""

    user: Account


def visitor_players(request: HttpRequest) -> list[Player]:
    """The visitor's account and guest, in that order. Signing in keeps a guest's games."""
    players: list[Player] = [request.user] if isinstance(request.user, Account) else []
    if GUEST in request.session:
        players += Player.objects.filter(pk=request.session[GUEST])
    return players


def player_for(request: HttpRequest) -> Player:
    """The player for a new game. Creates a guest if the visitor has no player yet.

    A guest gets the name in `accounts/guest_name_field.html`, if the form has that field.
    """
    typed = request.POST.get("guest_name")
    name = None if typed is None else guests.clean_guest_name(typed)
    player = _existing_or_new_player(request)
    if name is not None and player.is_guest:
        guests.rename_guest(player, name)
    return player


def _existing_or_new_player(request: HttpRequest) -> Player:
    if players := visitor_players(request):
        return players[0]
    guest = guests.create_guest(request.META.get("REMOTE_ADDR", ""))
    request.session[GUEST] = guest.pk
    return guest
