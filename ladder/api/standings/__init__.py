"""Routes about ratings: standings, the ledger, an entrant's statistics, and past seasons."""

from django.urls import include, path

from ladder.api.standings import views

ladder_patterns = [
    path("standings/", views.Standings.as_view(), name="standings"),
    path("ratings/", views.Ledger.as_view(), name="ratings"),
    path("seasons/", views.Seasons.as_view(), name="seasons"),
    path("seasons/<int:number>/standings/", views.Final.as_view(), name="final-standings"),
    path("entries/<str:name>/ratings/", views.History.as_view(), name="history"),
    path("entries/<str:name>/head-to-head/", views.HeadToHead.as_view(), name="head-to-head"),
    path("entries/<str:name>/strengths/", views.Strengths.as_view(), name="strengths"),
    path("entries/<str:name>/figures/", views.Figures.as_view(), name="figures"),
]

urlpatterns = [path("ladders/<slug:slug>/", include(ladder_patterns))]
