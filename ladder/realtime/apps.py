from django.apps import AppConfig


class RealtimeConfig(AppConfig):
    name = "ladder.realtime"
    verbose_name = "Real-time delivery"
