"""Authenticating by `Authorization: Bearer TOKEN`, and the permissions that need a token."""

from typing import Any

from django.contrib.auth.models import AnonymousUser
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, NotAuthenticated, PermissionDenied
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request

from ladder.accounts import tokens
from ladder.accounts.models import Account, Player, Token


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Account | AnonymousUser, Token] | None:
        scheme, _, secret = request.headers.get("Authorization", "").strip().partition(" ")
        if scheme.lower() not in ("bearer", "token"):
            return None
        token = tokens.find_token(secret.strip())
        if token is None:
            raise AuthenticationFailed(
                "That token is unknown or revoked. Make a new one at /account/tokens/."
            )
        # A limited token has none of its owner's rights. Outside its one job it is a visitor.
        return AnonymousUser() if token.plays_as or token.uploads_to else token.account, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerToken
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, Any]:
        return {"type": "http", "scheme": "bearer"}


class HasToken(BasePermission):
    """A token that can play: an account's, or a remote bot's."""

    def has_permission(self, request: Request, view: object) -> bool:
        return isinstance(request.auth, Token) and not request.auth.uploads_to


class HasTokenOrReadOnly(HasToken):
    def has_permission(self, request: Request, view: object) -> bool:
        return request.method in SAFE_METHODS or super().has_permission(request, view)


class HasAnyToken(BasePermission):
    def has_permission(self, request: Request, view: object) -> bool:
        return isinstance(request.auth, Token)


class UploadsThisBot(BasePermission):
    """A token that is limited to uploading the bot that the address names."""

    def has_permission(self, request: Request, view: Any) -> bool:
        token = upload_token_of(request)
        return bool(
            token and Player.objects.named(view.kwargs["name"]).filter(pk=token.uploads_to_id or 0)
        )


def upload_token_of(request: Request) -> Token | None:
    """The request's token, if it is limited to uploading one bot."""
    return request.auth if isinstance(request.auth, Token) and request.auth.uploads_to else None


def player_of(request: Request) -> Player:
    """The token's bot if it has one, or else its account."""
    if not isinstance(request.auth, Token):
        raise NotAuthenticated
    if request.auth.uploads_to:
        raise PermissionDenied
    return request.auth.plays_as or request.auth.account


def account_of(request: Request) -> Account:
    if not isinstance(request.user, Account):
        raise NotAuthenticated
    return request.user
