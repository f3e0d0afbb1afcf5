"""Routes about the account's notifications."""

from django.db.models import QuerySet
from django.urls import path
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import generics, permissions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ladder.api.authentication import account_of
from ladder.api.fields import Name, PageUrl
from ladder.api.paging import MAX_PAGE_SIZE
from ladder.api.views import validated_body
from ladder.notifications import inbox
from ladder.notifications.models import Notification
from ladder.notifications.wording import describe


class NotificationSerializer(serializers.ModelSerializer[Notification]):
    title = serializers.SerializerMethodField(help_text="For people. Programs should read `kind`.")
    detail = serializers.SerializerMethodField()
    player = Name(allow_null=True)
    url = PageUrl("path")

    class Meta:
        model = Notification
        fields = [
            *("id", "kind", "title", "detail", "url", "player", "data"),
            *("due_at", "created_at", "read_at"),
        ]

    def get_title(self, notification: Notification) -> str:
        return describe(notification).title

    def get_detail(self, notification: Notification) -> str:
        return describe(notification).detail


class NotificationIdsSerializer(serializers.Serializer[dict[str, list[int]]]):
    ids = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**63 - 1), max_length=MAX_PAGE_SIZE
    )


class NotificationFilter(filters.FilterSet):  # type: ignore[misc]
    unread = filters.BooleanFilter("read_at", "isnull")

    class Meta:
        model = Notification
        fields = ["kind"]


class OwnNotifications(generics.GenericAPIView[Notification]):
    queryset = Notification.objects.none()
    permission_classes = [permissions.IsAuthenticated]

    def get_queryset(self) -> QuerySet[Notification]:
        return account_of(self.request).notifications.with_players()


class Notifications(OwnNotifications, generics.ListAPIView[Notification]):
    """Your notifications, newest first. Listing them doesn't mark them as read."""

    serializer_class = NotificationSerializer
    filterset_class = NotificationFilter


class MarkRead(OwnNotifications):
    @extend_schema(request=NotificationIdsSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Mark notifications as read. An id that isn't one of yours is ignored."""
        ids = validated_body(NotificationIdsSerializer, request)["ids"]
        inbox.mark_read(self.get_queryset().filter(pk__in=ids))
        return Response(status=204)


urlpatterns = [
    path("notifications/", Notifications.as_view(), name="notifications"),
    path("notifications/read/", MarkRead.as_view(), name="read-notifications"),
]
