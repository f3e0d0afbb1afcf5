"""The front page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from games.russian_bank import Round
from ladder.matches import listing, replays
from ladder.matches.models import Match
from ladder.play import frames, reels
from ladder.play.models import Table
from ladder.play.setups import USUAL_VARIANT
from ladder.ratings import ranking
from ladder.web.play.players import known_as


def home(request: HttpRequest) -> HttpResponse:
    newest = Match.objects.with_players().order_by("-pk")
    featured = newest.filter(status=Match.Status.FINISHED, reason="target").first()
    context = {
        "leaders": ranking.leaders(),
        "matches": listing.latest(Match.objects.exclude(status=Match.Status.ABORTED), 8),
        "featured": featured,
        "showcase": {
            "outline": featured and reels.outline_of(replays.whole_record(featured)),
            "position": frames.position_of(Round.deal(USUAL_VARIANT, "welcome")),
        },
        "own_games": list(Table.objects.unfinished().of(*known_as(request)).only("pk")),
    }
    return render(request, "home.html", context)


urlpatterns = [path("", home, name="home")]
