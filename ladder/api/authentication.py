"""`Authorization: Bearer TOKEN`."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, NotAuthenticated
from rest_framework.request import Request

from ladder.accounts import tokens
from ladder.accounts.models import Account, Token


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Account, Token] | None:
        scheme, _, secret = request.headers.get("Authorization", "").strip().partition(" ")
        if scheme.lower() not in ("bearer", "token"):
            return None
        token = tokens.recognise(secret.strip())
        if token is None:
            raise AuthenticationFailed(
                "That token is unknown or revoked. Make a new one at /account/tokens/."
            )
        return token.account, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerToken
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, Any]:
        return {"type": "http", "scheme": "bearer"}


def account_of(request: Request) -> Account:
    if not isinstance(request.user, Account):
        raise NotAuthenticated
    return request.user
