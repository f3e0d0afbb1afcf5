"""Who owns a player: an account owns itself and its bots."""

from django.db.models import QuerySet

from ladder.accounts.models import Account, Player
from ladder.refusals import Forbidden, Refusal
from ladder.submissions.models import Bot


def owner_id_of(player: Player) -> int | None:
    """None for a house bot."""
    return player.bot.owner_id if player.is_bot else player.pk


def have_one_owner(first: Player, second: Player) -> bool:
    owner_id = owner_id_of(first)
    return owner_id is not None and owner_id == owner_id_of(second)


def players_of(account: Account) -> QuerySet[Player]:
    return Player.objects.filter(pk__in=[account.pk, *account.bots.values_list("pk", flat=True)])


def check_owner(account: object, bot: Bot) -> None:
    if not bot.belongs_to(account):
        raise Forbidden("not-yours", f"Only its owner can change {bot}.")


def check_may_read(user: object, bot: Bot) -> None:
    if not bot.is_open_to(user):
        raise Forbidden("private", f"The source and logs of {bot} are private to its owner.")


def find_bot(name: str) -> Bot:
    bot = Bot.objects.named(name).first()
    if bot is None:
        raise Refusal("unknown-name", f"No bot is called {name}. Check the spelling.")
    return bot


def own_hosted_bot(account: Account, name: str) -> Bot:
    bot = find_bot(name)
    check_owner(account, bot)
    if bot.is_remote:
        raise Refusal("remote", f"{bot} is a remote bot, so it has no uploads. Name another.")
    return bot


def find_player(name: str) -> Player:
    player = Player.objects.named(name).first()
    if player is None:
        raise Refusal("unknown-name", f"No person or bot is called {name}. Check the spelling.")
    return player


def own_player(account: Account, name: str) -> Player:
    """The account itself or one of its bots, by name."""
    player = find_player(name)
    if owner_id_of(player) != account.pk:
        raise Forbidden("not-yours", f"{player} isn't yours. Name one of your own bots.")
    return player
