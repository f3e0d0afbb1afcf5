from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "ladder.tournaments"
    verbose_name = "Tournaments"
