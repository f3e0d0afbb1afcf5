from django.apps import AppConfig


class WebConfig(AppConfig):
    name = "ladder.web"
    verbose_name = "Pages"
