from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "ladder.play"
    verbose_name = "Live tables"
