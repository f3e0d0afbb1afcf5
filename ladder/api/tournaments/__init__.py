"""Routes about tournaments: their settings, their entrants, their pairings and their results."""

from django.urls import URLPattern, URLResolver, include, path

from ladder.api.tournaments import organising, views

pairing_patterns = [
    path("replay/", organising.Replay.as_view(), name="replay-pairing"),
    path("let-stand/", organising.LetStand.as_view(), name="let-pairing-stand"),
]
tournament_patterns: list[URLPattern | URLResolver] = [
    path("", views.OneTournament.as_view(), name="tournament"),
    path("entrants/", views.Entrants.as_view(), name="tournament-entrants"),
    path("entrants/<str:name>/", views.OneEntrant.as_view(), name="tournament-entrant"),
    path("standings/", views.Standings.as_view(), name="tournament-standings"),
    path("pairings/", views.Pairings.as_view(), name="tournament-pairings"),
    path("results/", views.WholeResults.as_view(), name="tournament-results"),
    path("enter-ladder/", organising.EnterLadder.as_view(), name="enter-ladder-in-tournament"),
    path("line-up/", organising.LineUp.as_view(), name="tournament-line-up"),
    path("start/", organising.Start.as_view(), name="start-tournament"),
    path("cancel/", organising.Cancel.as_view(), name="cancel-tournament"),
    path("pairings/<int:round>/<int:board>/", include(pairing_patterns)),
]
urlpatterns = [
    path("tournaments/", views.Tournaments.as_view(), name="tournaments"),
    path("tournaments/<int:id>/", include(tournament_patterns)),
]
