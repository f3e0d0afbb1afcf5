"""Short ways to hold a tournament."""

from datetime import timedelta

from django.utils import timezone

from ladder.matches import finishing
from ladder.matches.models import Match
from ladder.tasks.matches import settle_match
from ladder.tasks.tournaments import keep_tournaments
from ladder.tournaments import entering, organising
from ladder.tournaments.models import Pairing, Tournament
from ladder.tournaments.results import Results
from tests.ladder import make


def in_minutes(minutes):
    return timezone.now() + timedelta(minutes=minutes)


def announced(slug="swiss", organiser=None, qualifiers=None, **fields):
    fields = {"name": "The Open", "organiser": organiser or make.person("olga")} | fields
    return organising.create_tournament(Tournament(format=slug, **fields), qualifiers)


def bots(count):
    owner = make.person()
    return [make.bot(owner=owner if count <= 20 else None) for _ in range(count)]


def entered(slug, players, **fields):
    """A tournament whose seeds will be in the order of `players`."""
    ladder = make.ladder()
    tournament = announced(slug, ladder=ladder, **fields)
    for place, player in enumerate(players):
        ladder.entries.create(player=player, rating=2000 - place, is_ranked=True)
        entering.enter(tournament, [player.name], player.owner if player.is_bot else player)
    return tournament


def started(slug, players, **fields):
    tournament = entered(slug, players, **fields)
    organising.start_now(tournament)
    return tick(tournament)


def tick(tournament):
    keep_tournaments()
    return fresh(tournament)


def fresh(tournament):
    return Tournament.objects.get(pk=tournament.pk)


def under_way(tournament):
    matches = Match.objects.unfinished().filter(for_tournament__tournament=tournament)
    return list(matches.with_players().order_by("pk"))


def players_in(match):
    return [seat.player_id for seat in match.seats.all()]


def win(match, player, **options):
    make.end(match, players_in(match).index(player.pk), **options)


def win_by_seed(match, **options):
    seeds = dict(match.for_tournament.tournament.entrants.values_list("player", "seed"))
    first, second = players_in(match)
    make.end(match, int(seeds[second] < seeds[first]), **options)


def play_out(tournament):
    """Have the better seed win every match that is left."""
    keep_tournaments()
    while matches := under_way(tournament):
        win_by_seed(matches[0])
    return fresh(tournament)


def break_down(match):
    finishing.abort_match(match)
    settle_match(match.pk)
    return Pairing.objects.get(matches__match=match)


def scores(tournament):
    """By seed."""
    standings = [line.standing for line in Results(fresh(tournament)).standings]
    return [standing.score for standing in sorted(standings, key=lambda each: each.seed)]
