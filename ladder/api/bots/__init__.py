"""Routes about bots, their versions and their languages."""

from django.urls import path

from ladder.api.bots import views

urlpatterns = [
    path("runtimes/", views.Runtimes.as_view(), name="runtimes"),
    path("bots/", views.Bots.as_view(), name="bots"),
    path("bots/<str:name>/", views.OneBot.as_view(), name="bot"),
    path("bots/<str:name>/ratings/", views.Ratings.as_view(), name="bot-ratings"),
    path("bots/<str:name>/versions/", views.Versions.as_view(), name="versions"),
    path("bots/<str:name>/versions/<int:number>/", views.OneVersion.as_view(), name="version"),
    path("bots/<str:name>/versions/<int:number>/source/", views.Source.as_view(), name="source"),
]
