"""One of everything, most of it Ada's, for tests that try every route."""

from datetime import timedelta
from types import SimpleNamespace

from django.urls import URLResolver, get_resolver
from django.utils import timezone

from bots.log import Log
from ladder.accounts import tokens
from ladder.comparisons import series
from ladder.matches import logs
from ladder.play import actions, challenges
from ladder.play.setups import Setup
from ladder.ratings import rollover
from ladder.seasons import entries
from ladder.submissions import remote, uploads
from ladder.submissions.models import Bot, Version
from ladder.tournaments import entering, organising
from ladder.tournaments.models import Tournament
from tests.ladder import make
from tests.ladder.play import table_helpers

SOURCE, LOG = "the secret recipe", "the secret musings"


def build():
    ada, bob = make.person("ada"), make.person("bob")
    club = make.ladder("club", owner=ada, by_invitation=True)
    entries.invite(club, ["bob"])
    ant = make.bot("ant", ada, f"{make.FIRST_LEGAL}# {SOURCE}", on=club)
    bee = make.bot("bee", bob, on=club)
    uploads.add_version(ant, make.package(f"# {SOURCE}"))
    Version.objects.filter(bot=ant).update(log=LOG, error=LOG)
    finished = make.rated_match(club, ant, bee)
    log = Log()
    log.write(0, LOG)
    logs.store_log(finished.seats.first(), log)
    rollover.end_season(club.season)

    tournament = Tournament(
        organiser=ada,
        name="Cup",
        format="swiss",
        variant="crapette",
        ladder=club,
        starts_at=timezone.now() + timedelta(days=1),
    )
    entering.enter(organising.create_tournament(tournament), ["ant", "house:greedy"], ada)

    resigned = table_helpers.table_for(ada, bob)
    actions.resign(resigned, bob)
    game = Setup(variant="crapette")
    greedy = Bot.objects.get(name="house:greedy")
    far = remote.create_remote_bot(ada, "far")
    return SimpleNamespace(
        ada=ada,
        bob=bob,
        bots_token=tokens.create_token(ada, "far's", far),
        token=ada.tokens.get().pk,
        finished=finished.pk,
        queued=make.ladder_match(club, ant, bee).pk,
        comparison=series.start_comparison(ada, ant.current, greedy.current, "crapo").pk,
        tournament=tournament.pk,
        table=table_helpers.table_for(ada, ant, "a seed that must stay secret").pk,
        resigned=resigned.pk,
        offered=challenges.create_challenge(ada, game, bob).code,
        received=challenges.create_challenge(bob, game, ada).code,
    )


def routes(patterns=None, prefix=""):
    """Each address of the site as it is written in the source, with its view."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern), each.callback
