from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "ladder.accounts"
    verbose_name = "People and their tokens"
