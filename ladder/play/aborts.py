"""The limit on aborting rated games, so that nobody can pick through deals for a good one.

Anyone can see the cards once a table is open, so never arriving counts as an abort too.
"""

from django.db import transaction
from django.utils import timezone

from ladder.accounts.models import Player
from ladder.play.models import RatedAbort, Table
from ladder.play.saving import locked_table, save_and_publish
from ladder.refusals import DAY

FREE_ABORTS_PER_DAY = 3


def free_aborts_left(player: Player) -> int:
    recent = RatedAbort.objects.filter(player=player, created_at__gt=timezone.now() - DAY)
    return max(0, FREE_ABORTS_PER_DAY - recent.count())


def use_free_abort(table: Table, player: Player) -> bool:
    """Whether the player may leave this table with no result. If it is rated, that is counted."""
    if table.setup.ladder is None:
        return True
    player.lock()  # so that aborts at two tables can't both use the last free one
    if not free_aborts_left(player):
        return False
    RatedAbort.objects.create(player=player)
    transaction.on_commit(lambda: _refresh_rated_tables(player), robust=True)
    return True


def _refresh_rated_tables(player: Player) -> None:
    """The player's other open tables must show the new number of free aborts."""
    for each in Table.objects.unfinished().of(player).only("stored_setup"):
        if each.setup.ladder:
            with locked_table(each.pk) as table:
                save_and_publish(table)
