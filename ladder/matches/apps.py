from django.apps import AppConfig


class MatchesConfig(AppConfig):
    name = "ladder.matches"
    verbose_name = "Matches"
