"""Following a tournament, entering one, and running one."""

from django.urls import URLPattern, URLResolver, include, path

from ladder.web.tournaments import calendar_file, entering, organising, views

pairing_patterns = [
    path("", views.pairing, name="pairing"),
    path("replay/", organising.replay, name="replay-pairing"),
    path("let-stand/", organising.let_stand, name="let-pairing-stand"),
]
tournament_patterns: list[URLPattern | URLResolver] = [
    path("", views.tournament, name="tournament"),
    path("calendar.ics", calendar_file.download, name="tournament-calendar"),
    path("standings.csv", views.standings_csv, name="tournament-standings-csv"),
    path("pairings.csv", views.pairings_csv, name="tournament-pairings-csv"),
    path("rounds/<int:number>/", views.round_page, name="tournament-round"),
    path("rounds/<int:number>/<int:board>/", include(pairing_patterns)),
    path("enter/", entering.enter, name="enter-tournament"),
    path("leave/", entering.leave, name="leave-tournament"),
    path("organise/", organising.organise, name="organise-tournament"),
    path("settings/", organising.edit, name="edit-tournament"),
    path("enter-ladder/", organising.enter_ladder, name="enter-ladder-in-tournament"),
    path("remove/", organising.remove, name="remove-from-tournament"),
    path("start/", organising.start, name="start-tournament"),
    path("cancel/", organising.cancel, name="cancel-tournament"),
]
urlpatterns = [
    path("tournaments/", views.tournament_list, name="tournaments"),
    path("tournaments/new/", organising.create, name="new-tournament"),
    path("tournaments/<int:pk>/", include(tournament_patterns)),
]
