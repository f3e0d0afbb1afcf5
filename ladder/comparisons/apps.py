from django.apps import AppConfig


class ComparisonsConfig(AppConfig):
    name = "ladder.comparisons"
    verbose_name = "Comparisons of versions"
