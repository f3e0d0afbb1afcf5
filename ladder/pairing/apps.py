from django.apps import AppConfig


class PairingConfig(AppConfig):
    name = "ladder.pairing"
    verbose_name = "Ladder pairing"
