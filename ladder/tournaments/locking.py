"""One change at a time to a tournament, however many workers and schedulers there are."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F

from ladder.tournaments.models import Tournament


@contextmanager
def locked_tournament(tournament: Tournament) -> Iterator[None]:
    """Lock and reload the tournament, and save it afterwards, all in one transaction."""
    with transaction.atomic():
        # The update takes the row's lock, and tells live pages that it has changed.
        Tournament.objects.filter(pk=tournament.pk).update(revision=F("revision") + 1)
        tournament.refresh_from_db()
        yield
        tournament.save()
