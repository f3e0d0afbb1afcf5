from django.apps import AppConfig


class SubmissionsConfig(AppConfig):
    name = "ladder.submissions"
    verbose_name = "Bots and their versions"
