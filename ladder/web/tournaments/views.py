"""The pages that anyone can see. They keep themselves up to date until the tournament ends."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django_htmx.http import HttpResponseClientRefresh

from ladder.http.csv_downloads import csv_response
from ladder.matches import listing
from ladder.matches.models import Match
from ladder.tournaments import exports
from ladder.tournaments.formats.judging import DecidedBy
from ladder.tournaments.models import Pairing, Tournament
from ladder.tournaments.results import Results
from ladder.web.paging import newest_first
from ladder.web.tournaments import boards, entering
from ladder.web.tournaments.crosstable import Crosstable

STANDINGS_PAGE = 40
SEQUELS_SHOWN = 5


def tournament_list(request: HttpRequest) -> HttpResponse:
    named = Tournament.objects.with_names()
    page = newest_first(request, named)
    unfinished = named.unfinished().order_by("phase", "starts_at", "-pk")[:12]
    return render(request, "tournaments/list.html", {"page": page, "unfinished": unfinished})


def tournament(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = _tournament_at(pk)
    if answer := _answer_to_a_poll(request, tournament):
        return answer
    results = Results(tournament)
    context = entering.part_of(request.user, tournament)
    sequels = tournament.sequels.exclude(phase=Tournament.Phase.CANCELLED).order_by("-pk")
    context["sequels"] = sequels[:SEQUELS_SHOWN]
    if not tournament.round:
        context["entrants"] = tournament.entrants.present().with_players()
    else:
        context["page"] = page = Paginator(results.lines, STANDINGS_PAGE).get_page(
            request.GET.get("page")
        )
        if tournament.system.has_bracket:
            context["bracket"] = boards.bracket(results)
        else:
            context["crosstable"] = Crosstable(results, page)
            context["boards"] = boards.round_of(results, tournament.round)
    return _live_page(request, "tournament", results, context)


def round_page(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    tournament = _tournament_at(pk)
    if answer := _answer_to_a_poll(request, tournament):
        return answer
    results = Results(tournament)
    in_it = boards.round_of(results, number)
    if not in_it:
        raise Http404
    context = {"number": number, "title": tournament.round_title(number), "boards": in_it}
    return _live_page(request, "round", results, context)


def pairing(request: HttpRequest, pk: int, number: int, board: int) -> HttpResponse:
    """A pairing's matches. One that came down to a single match leads straight to it."""
    tournament = _tournament_at(pk)
    if answer := _answer_to_a_poll(request, tournament):
        return answer
    pairing = get_object_or_404(tournament.pairings, round=number, board=board)
    played = Match.objects.filter(for_tournament__pairing=pairing).order_by("pk")
    matches = listing.match_rows(played.values_list("pk", flat=True))
    is_poll = "seen" in request.GET
    if pairing.decided_by == DecidedBy.PLAY and len(matches) == 1 and not is_poll:
        return redirect(matches[0].path)
    results = Results(tournament)
    context = {
        "title": tournament.round_title(number),
        "board": boards.board_of(results, pairing),
        "matches": matches,
    }
    return _live_page(request, "pairing", results, context)


def standings_csv(request: HttpRequest, pk: int) -> HttpResponse:
    rows = exports.standings_rows(_tournament_at(pk))
    return csv_response(f"tournament-{pk}-standings.csv", rows)


def pairings_csv(request: HttpRequest, pk: int) -> HttpResponse:
    return csv_response(f"tournament-{pk}-pairings.csv", exports.pairing_rows(_tournament_at(pk)))


def _tournament_at(pk: int) -> Tournament:
    return get_object_or_404(Tournament.objects.with_names(), pk=pk)


def _edition(tournament: Tournament) -> str:
    return f"{tournament.phase}.{tournament.revision}.{tournament.is_open:d}"


def _answer_to_a_poll(request: HttpRequest, tournament: Tournament) -> HttpResponse | None:
    """Nothing if there is no news, and a reload if there is a new phase, with another layout."""
    seen = request.GET.get("seen")
    if seen is None or "HX-Request" not in request.headers:
        return None
    if not seen.startswith(tournament.phase):
        return HttpResponseClientRefresh()
    return HttpResponse(status=204) if seen == _edition(tournament) else None


def _live_page(
    request: HttpRequest, name: str, results: Results, context: dict[str, Any]
) -> HttpResponse:
    tournament = results.tournament
    held = tournament.pairings.filter(stage=Pairing.Stage.HELD)
    shared = {
        "tournament": tournament,
        "edition": _edition(tournament),
        "is_mine": tournament.belongs_to(request.user),
        "held": [boards.board_of(results, pairing) for pairing in held],
        "own_table": entering.table_of(request.user, tournament),
    }
    return render(request, f"tournaments/{name}.html", shared | context)
