"""The front page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from ladder.matches.models import Match
from ladder.seasons import standings


def home(request: HttpRequest) -> HttpResponse:
    context = {
        "leaders": standings.leaders(),
        "matches": Match.objects.with_players().order_by("-pk")[:8],
    }
    return render(request, "home.html", context)


urlpatterns = [path("", home, name="home")]
