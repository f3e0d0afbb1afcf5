"""Routes for bots that run on their authors' machines. They play through the tables' routes."""

from django.http import StreamingHttpResponse
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response

from ladder.accounts.models import Token
from ladder.api.authentication import HasToken, account_of
from ladder.api.bots.serializers import BotSerializer, NameSerializer
from ladder.api.views import serialized_response, validated_body
from ladder.play.remote_bot_events import stream_for
from ladder.refusals import Forbidden
from ladder.submissions import remote
from ladder.submissions.models import Bot


class RemoteBots(generics.GenericAPIView[Bot]):
    serializer_class = BotSerializer

    @extend_schema(request=NameSerializer, responses={201: BotSerializer})
    def post(self, request: Request) -> Response:
        """Create a remote bot. Then make it a token, with which it connects and plays."""
        new = validated_body(NameSerializer, request)
        return serialized_response(self, remote.create_remote_bot(account_of(request), **new), 201)


class Events(generics.GenericAPIView[Bot]):
    permission_classes = [HasToken]

    @extend_schema(responses={(200, "text/event-stream"): str})
    def get(self, request: Request) -> StreamingHttpResponse:
        """A remote bot's `challenge`, `table`, `turn` and `end` events, while it stays online."""
        token = request.auth
        if not (isinstance(token, Token) and token.plays_as):
            raise Forbidden("account-token", "This stream is a remote bot's. Use the bot's token.")
        return stream_for(token.plays_as.bot, token)


urlpatterns = [
    path("remote/bots/", RemoteBots.as_view(), name="remote-bots"),
    path("remote/events/", Events.as_view(), name="remote-events"),
]
