from django.apps import AppConfig
from django.core import checks


class OpsConfig(AppConfig):
    name = "ladder.ops"
    verbose_name = "Commands and the admin"

    def ready(self) -> None:
        from ladder.ops.checks import TAG, check_settings

        checks.register(check_settings, TAG)
