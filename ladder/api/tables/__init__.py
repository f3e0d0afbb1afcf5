"""Routes for live tables and the challenges that lead to them."""

from django.urls import path

from ladder.api.tables import challenges, views

urlpatterns = [
    path("tables/", views.Tables.as_view(), name="tables"),
    path("tables/<int:pk>/", views.OneTable.as_view(), name="table"),
    path("tables/<int:pk>/events/", views.Events.as_view(), name="table-events"),
    path("tables/<int:pk>/arrive/", views.Arrive.as_view(), name="table-arrive"),
    path("tables/<int:pk>/moves/", views.Moves.as_view(), name="table-moves"),
    path("tables/<int:pk>/stop/", views.Stop.as_view(), name="table-stop"),
    path("tables/<int:pk>/hint/", views.Hint.as_view(), name="table-hint"),
    path("tables/<int:pk>/take-back/", views.TakeBack.as_view(), name="table-take-back"),
    path("tables/<int:pk>/resign/", views.Resign.as_view(), name="table-resign"),
    path("tables/<int:pk>/abort/", views.Abort.as_view(), name="table-abort"),
    path("tables/<int:pk>/rematch/", views.Rematch.as_view(), name="table-rematch"),
    path("matches/<int:pk>/play-on/", challenges.PlayOn.as_view(), name="play-on"),
    path("lobby/", challenges.Lobby.as_view(), name="lobby"),
    path("challenges/", challenges.Challenges.as_view(), name="game-challenges"),
    path("challenges/<slug:code>/", challenges.OneChallenge.as_view(), name="game-challenge"),
    path("challenges/<slug:code>/accept/", challenges.Accept.as_view(), name="accept-challenge"),
    path("challenges/<slug:code>/decline/", challenges.Decline.as_view(), name="decline-challenge"),
    path("challenges/<slug:code>/cancel/", challenges.Cancel.as_view(), name="cancel-challenge"),
]
