"""Django's password hasher, run as slow work."""

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from ladder.http.slow_work import slow_work


class PasswordHasher(PBKDF2PasswordHasher):
    """Checking a password also comes through `encode`."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        with slow_work("passwords"):
            return super().encode(password, salt, iterations)
