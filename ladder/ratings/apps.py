from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "ladder.ratings"
    verbose_name = "Ratings"
