"""Creating and changing ladders, joining them, and challenging bots on them."""

from django.db import transaction
from django.db.models import Prefetch, QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, permissions
from rest_framework.request import Request
from rest_framework.response import Response

from ladder.accounts.models import Account, Player
from ladder.api.accounts import PersonSerializer
from ladder.api.authentication import account_of
from ladder.api.ladders import serializers
from ladder.api.matches import MatchSerializer, load_matches
from ladder.api.paging import OldestFirst
from ladder.api.views import serialized_response, validated_body
from ladder.matches.limits import within_ceilings
from ladder.matches.models import Match
from ladder.ratings import challenges
from ladder.seasons import archiving, entries, ladders, standings
from ladder.seasons.models import Entry, Ladder, Season
from ladder.submissions.owners import check_owner, find_bot, own_player


def get_ladder_or_404(slug: str) -> Ladder:
    return get_object_or_404(Ladder, slug=slug)


def get_entry_or_404(slug: str, name: str) -> Entry:
    with_players = standings.with_players(get_ladder_or_404(slug).entries.all())
    return get_object_or_404(with_players, player__in=Player.objects.named(name))


class Ladders(generics.ListAPIView[Ladder]):
    queryset = Ladder.objects.select_related("owner").prefetch_related(
        Prefetch("seasons", Season.objects.filter(closed=False))
    )
    serializer_class = serializers.LadderSerializer
    pagination_class = OldestFirst

    @extend_schema(responses={201: serializers.LadderSerializer})
    def post(self, request: Request) -> Response:
        """Create a ladder of one's own."""
        new = validated_body(serializers.LadderSerializer, request)
        new["limits"] = within_ceilings(new.get("limits", {}))
        ladder = ladders.create_ladder(Ladder(owner=account_of(request), **new))
        return serialized_response(self, ladder, 201)


class OneLadder(generics.RetrieveAPIView[Ladder]):
    queryset = Ladder.objects.select_related("owner")
    serializer_class = serializers.LadderSerializer
    lookup_field = "slug"

    @extend_schema(request=serializers.LadderChangeSerializer)
    @transaction.atomic
    def patch(self, request: Request, slug: str) -> Response:
        ladder = ladders.own_ladder(request.user, slug, lock=True)
        changes = validated_body(serializers.LadderChangeSerializer, request)
        if "season_ends_at" in changes:
            ladders.set_season_end(ladder, changes.pop("season_ends_at"))
        changes["limits"] = within_ceilings(ladder.limits | changes.get("limits", {}))
        vars(ladder).update(changes)
        ladders.update_ladder(ladder)
        return serialized_response(self, ladder)

    def delete(self, request: Request, slug: str) -> Response:
        """Delete a ladder that has no matches."""
        archiving.delete_ladder(ladders.own_ladder(request.user, slug))
        return Response(status=204)


class Archive(generics.GenericAPIView[Ladder]):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        """Keep its standings and its marks as they are. Nobody can join it or play on it."""
        archiving.archive_ladder(ladders.own_ladder(request.user, slug))
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str) -> Response:
        """Bring an archived ladder back into use."""
        archiving.restore_ladder(ladders.own_ladder(request.user, slug))
        return Response(status=204)


class Entries(generics.ListAPIView[Entry]):
    queryset = Entry.objects.none()
    serializer_class = serializers.EntrySerializer
    pagination_class = OldestFirst

    def get_queryset(self) -> QuerySet[Entry]:
        return standings.with_players(get_ladder_or_404(self.kwargs["slug"]).entries.all())

    @extend_schema(request=serializers.JoinSerializer, responses={201: serializers.EntrySerializer})
    @transaction.atomic
    def post(self, request: Request, slug: str) -> Response:
        """Join with one's bot, also while it is being checked, or in person. Again is harmless."""
        ladder, account = get_ladder_or_404(slug), account_of(request)
        body = validated_body(serializers.JoinSerializer, request)
        if "invitation" in body:
            entries.accept_invitation(ladder, account, body["invitation"])
        if body["shares_source"]:
            entries.share_source(ladder, account)
        player = own_player(account, body.get("bot") or body["person"])
        return serialized_response(self, entries.join_ladder(ladder, player), 201)


class OneEntry(generics.RetrieveAPIView[Entry]):
    serializer_class = serializers.EntrySerializer

    def get_object(self) -> Entry:
        return get_entry_or_404(**self.kwargs)

    def delete(self, request: Request, slug: str, name: str) -> Response:
        """Leave, keeping the rating for a return. The ladder's owner may take anyone off."""
        entries.leave_ladder(self.get_object().ladder, name, account_of(request))
        return Response(status=204)


class Invited(generics.ListAPIView[Player]):
    queryset = Account.objects.none()
    serializer_class = PersonSerializer
    pagination_class = OldestFirst
    permission_classes = [permissions.IsAuthenticated]

    def get_queryset(self) -> QuerySet[Account]:
        return ladders.own_ladder(self.request.user, self.kwargs["slug"]).invited.all()

    @extend_schema(request=serializers.InviteSerializer, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        ladder = ladders.own_ladder(request.user, slug)
        entries.invite(ladder, validated_body(serializers.InviteSerializer, request)["names"])
        return Response(status=204)


class Uninvite(generics.GenericAPIView[Account]):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, name: str) -> Response:
        """Withdraw an invitation, and take the person and their bots off the ladder."""
        ladder = ladders.own_ladder(request.user, slug)
        entries.uninvite(ladder, get_object_or_404(Account.objects.named(name)))
        return Response(status=204)


class InvitationLink(generics.RetrieveAPIView[Ladder]):
    serializer_class = serializers.InvitationLinkSerializer
    permission_classes = [permissions.IsAuthenticated]

    def get_object(self) -> Ladder:
        return ladders.own_ladder(self.request.user, self.kwargs["slug"])

    @extend_schema(request=None)
    def post(self, request: Request, slug: str) -> Response:
        """Replace the link, so that the old one no longer works."""
        ladder = self.get_object()
        entries.renew_invitation_link(ladder)
        return serialized_response(self, ladder)


class Challenges(generics.GenericAPIView[Match]):
    serializer_class = MatchSerializer

    @extend_schema(request=serializers.ChallengeSerializer, responses={201: MatchSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Queue one match between one's own bot and another, on this ladder's terms."""
        ladder, body = (
            get_ladder_or_404(slug),
            validated_body(serializers.ChallengeSerializer, request),
        )
        bot, opponent = find_bot(body["bot"]), find_bot(body["opponent"])
        check_owner(request.user, bot)
        match = challenges.challenge_bot(
            account_of(request), ladder, bot, opponent, rated=body["rated"]
        )
        return serialized_response(self, load_matches([match.pk])[0], 201)
