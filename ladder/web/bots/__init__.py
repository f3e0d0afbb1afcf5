"""Submitting a bot, its page, and its owner's controls."""

from django.urls import path

from ladder.web.bots import editor_runs, submitting, views

urlpatterns = [
    path("submit/", submitting.submit, name="submit"),
    path("submit/starters/<language>/", submitting.starter_source, name="starter"),
    path("submit/runs/", editor_runs.start_run, name="start-run"),
    path("submit/runs/<int:pk>/", editor_runs.show_run, name="run"),
    path("submit/remote/", submitting.new_remote_bot, name="new-remote-bot"),
    path("runtimes/", submitting.runtimes, name="runtimes"),
    path("bots/<name>/", views.bot, name="bot"),
    path("bots/<name>/upload/", submitting.new_version, name="new-version"),
    path("bots/<name>/settings/", views.edit, name="edit-bot"),
    path("bots/<name>/state/", views.set_state, name="set-bot-state"),
    path("bots/<name>/challenge/", views.challenge, name="challenge-bot"),
    path("bots/<name>/versions/<int:number>/", views.version, name="version"),
    path("bots/<name>/versions/<int:number>/source/", views.source, name="version-source"),
    path("bots/<name>/versions/<int:number>/play/", views.roll_back, name="roll-back"),
]
