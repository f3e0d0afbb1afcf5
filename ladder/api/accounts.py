"""Routes about people."""

from django.urls import path
from rest_framework import generics, permissions, serializers

from ladder.accounts.models import Account
from ladder.api.authentication import account_of
from ladder.api.fields import PageUrl


class PersonSerializer(serializers.ModelSerializer[Account]):
    url = PageUrl()

    class Meta:
        model = Account
        fields = ["name", "url", "created_at"]


class OwnAccount(generics.RetrieveAPIView[Account]):
    """The account that the token belongs to."""

    serializer_class = PersonSerializer
    permission_classes = [permissions.IsAuthenticated]

    def get_object(self) -> Account:
        return account_of(self.request)


urlpatterns = [path("account/", OwnAccount.as_view(), name="account")]
