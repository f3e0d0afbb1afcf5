"""The pages for playing: setting up a game, challenges, and the table."""

from django.urls import path

from ladder.web.play import challenges, lobby, tables

urlpatterns = [
    path("play/", lobby.play, name="play"),
    path("play/now/", lobby.play_now, name="play-now"),
    path("play/lists/", lobby.lists, name="play-lists"),
    path("play/challenges/<slug:code>/", challenges.challenge, name="game-challenge"),
    path("play/challenges/<slug:code>/wait/", challenges.wait, name="await-challenge"),
    path("play/challenges/<slug:code>/answer/", challenges.answer, name="answer-challenge"),
    path("play/<int:pk>/", tables.table, name="table"),
    path("play/<int:pk>/state/", tables.state, name="table-state"),
    path("play/<int:pk>/events/", tables.events, name="table-events"),
    path("play/<int:pk>/switch/", tables.switch_variant, name="switch-variant"),
    path("play/<int:pk>/<slug:action>/", tables.act, name="table-action"),
]
