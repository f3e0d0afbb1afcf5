from django.apps import AppConfig


class SeasonsConfig(AppConfig):
    name = "ladder.seasons"
    verbose_name = "Ladders and their seasons"
