from django.apps import AppConfig


class WorkersConfig(AppConfig):
    name = "ladder.workers"
    verbose_name = "Workers and their jobs"
