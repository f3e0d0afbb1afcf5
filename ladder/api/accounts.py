"""Routes about people and their tokens."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import generics, permissions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ladder.accounts import tokens
from ladder.accounts.models import NAME_LENGTH, Account, Player, Token
from ladder.api.authentication import HasAnyToken, account_of, player_of, upload_token_of
from ladder.api.fields import Name, PageUrl
from ladder.api.views import validated_body
from ladder.submissions import remote
from ladder.submissions.owners import own_hosted_bot


class PersonSerializer(serializers.ModelSerializer[Player]):
    name = Name()
    url = PageUrl()

    class Meta:
        model = Player
        fields = ["name", "kind", "url", "created_at"]


class OwnAccountSerializer(PersonSerializer):
    uploads_to = serializers.SerializerMethodField(
        help_text="The bot that the token is limited to uploading, if it is."
    )

    class Meta(PersonSerializer.Meta):
        fields = [*PersonSerializer.Meta.fields, "uploads_to"]

    def get_uploads_to(self, player: Player) -> str | None:
        token = upload_token_of(self.context["request"])
        return str(token.uploads_to) if token else None


class TokenSerializer(serializers.ModelSerializer[Token]):
    bot = serializers.CharField(
        source="plays_as",
        max_length=NAME_LENGTH,
        allow_null=True,
        default=None,
        help_text="A remote bot of yours. The token then only plays as that bot.",
    )
    uploads_to = serializers.CharField(
        max_length=NAME_LENGTH,
        allow_null=True,
        default=None,
        help_text="A bot of yours that the site runs. The token then only uploads its versions.",
    )

    class Meta:
        model = Token
        fields = ["id", "name", "bot", "uploads_to", "created_at", "used_at"]
        read_only_fields = ["used_at"]

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["plays_as"] and attrs["uploads_to"]:
            raise serializers.ValidationError("Give `bot` or `uploads_to`, but not both.")
        return attrs


class SecretSerializer(serializers.Serializer[dict[str, str]]):
    token = serializers.CharField(help_text="It is never shown again.")


class OwnAccount(generics.RetrieveAPIView[Player]):
    """Whom the token stands for: an account, or a remote bot."""

    serializer_class = OwnAccountSerializer
    permission_classes = [HasAnyToken]

    def get_object(self) -> Player:
        token = upload_token_of(self.request)
        return token.account if token else player_of(self.request)


class Person(generics.RetrieveAPIView[Player]):
    serializer_class = PersonSerializer

    def get_object(self) -> Player:
        return get_object_or_404(Account.objects.named(self.kwargs["name"]), is_active=True)


class OwnTokens(generics.GenericAPIView[Token]):
    queryset = Token.objects.none()
    serializer_class = TokenSerializer
    permission_classes = [permissions.IsAuthenticated]

    def get_queryset(self) -> QuerySet[Token]:
        return account_of(self.request).tokens.select_related("plays_as", "uploads_to")


class Tokens(OwnTokens, generics.ListAPIView[Token]):
    @extend_schema(responses={201: SecretSerializer})
    def post(self, request: Request) -> Response:
        account, new = account_of(request), validated_body(TokenSerializer, request)
        bot = remote.own_remote_bot(account, new["plays_as"]) if new["plays_as"] else None
        hosted = own_hosted_bot(account, new["uploads_to"]) if new["uploads_to"] else None
        assert isinstance(request.auth, Token)
        secret = tokens.create_token(
            account, new["name"], bot, made_with=request.auth, uploads_to=hosted
        )
        return Response({"token": secret}, 201)


class OneToken(OwnTokens, generics.DestroyAPIView[Token]):
    """Revoke a token."""

    def perform_destroy(self, instance: Token) -> None:
        tokens.revoke_alone(instance)


urlpatterns = [
    path("account/", OwnAccount.as_view(), name="account"),
    path("people/<str:name>/", Person.as_view(), name="person"),
    path("tokens/", Tokens.as_view(), name="tokens"),
    path("tokens/<int:pk>/", OneToken.as_view(), name="token"),
]
