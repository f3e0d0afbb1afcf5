"""Tournaments, entrants, standings and pairings as JSON."""

from rest_framework import serializers

from ladder.accounts.models import NAME_LENGTH, Player
from ladder.api.fields import Name, PageUrl
from ladder.api.ladders.serializers import LimitsSerializer
from ladder.api.rules import RulesField
from ladder.seasons.models import Ladder
from ladder.tournaments.formats import MAX_ENTRANTS, MIN_ENTRANTS
from ladder.tournaments.line_up import Line
from ladder.tournaments.models import SETTINGS, Entrant, Pairing, Tournament
from ladder.tournaments.results import Results, StandingsRow


class LadderBySlug(serializers.SlugRelatedField[Ladder]):
    def to_internal_value(self, data: str) -> Ladder:
        """Only a well-formed slug is looked up, since PostgreSQL rejects a NUL character."""
        return super().to_internal_value(serializers.SlugField().run_validation(data))


class TournamentSerializer(serializers.ModelSerializer[Tournament]):
    """Its variant, rules, target and whom it admits default to its ladder's or forerunner's."""

    url = PageUrl()
    organiser = Name()
    ladder = LadderBySlug(
        "slug",
        queryset=Ladder.objects.all(),
        required=False,
        allow_null=True,
        help_text="It gives the seeds, the bots' limits and the invitations.",
    )
    qualifiers = serializers.IntegerField(
        write_only=True,
        required=False,
        min_value=MIN_ENTRANTS,
        max_value=MAX_ENTRANTS,
        help_text="How many go through from the tournament that it `follows`. By default, all.",
    )
    rules = RulesField()
    limits = LimitsSerializer(read_only=True)
    is_open = serializers.BooleanField(read_only=True, help_text="Whether people may enter now.")
    size = serializers.IntegerField(read_only=True, help_text="The number of entrants.")
    winner = Name(allow_null=True)

    class Meta:
        model = Tournament
        exclude = ["fed_at"]
        read_only_fields = ["phase", "round", "rounds", "remark", "revision", "ended_at"]
        extra_kwargs = {"follows": {"pk_field": serializers.IntegerField()}}


class TournamentChangeSerializer(serializers.ModelSerializer[Tournament]):
    rules = RulesField()

    class Meta:
        model = Tournament
        fields = [*SETTINGS, "rules"]


class EntrantSerializer(serializers.ModelSerializer[Entrant]):
    name = Name(source="player")
    kind = serializers.ChoiceField(Player.Kind.choices, source="player.kind")
    version = serializers.IntegerField(
        source="version.number", allow_null=True, help_text="A bot's, pinned at the start."
    )
    absence = serializers.CharField(help_text="Empty, or withdrew, removed or unable.")

    class Meta:
        model = Entrant
        fields = ["name", "kind", "seed", "version", "absence"]


class EnterSerializer(serializers.Serializer[None]):
    names = serializers.ListField(
        child=serializers.CharField(max_length=NAME_LENGTH),
        min_length=1,
        max_length=MAX_ENTRANTS,
        help_text="Yourself or your bots. The organiser: any bot, and their ladder's people.",
    )


class EnterLadderSerializer(serializers.Serializer[None]):
    house_bots = serializers.BooleanField(default=False)


class LineSerializer(serializers.Serializer[Line]):
    name = Name(source="entrant")
    kind = serializers.ChoiceField(Player.Kind.choices, source="entrant.player.kind")
    real_name = serializers.CharField(help_text="Of the person, or of the bot's owner.")
    version = serializers.IntegerField(source="version.number", allow_null=True)
    can_start = serializers.BooleanField()
    warning = serializers.CharField()


class TournamentStandingSerializer(serializers.Serializer[StandingsRow]):
    rank = serializers.IntegerField(source="standing.rank")
    name = Name(source="entrant")
    seed = serializers.IntegerField(source="standing.seed")
    wins = serializers.IntegerField(source="standing.wins")
    draws = serializers.IntegerField(source="standing.draws")
    losses = serializers.IntegerField(source="standing.losses")
    score = serializers.FloatField(source="standing.score")
    buchholz = serializers.FloatField(source="standing.buchholz")
    sonneborn_berger = serializers.FloatField(source="standing.sonneborn_berger")
    head_to_head = serializers.FloatField(source="standing.head_to_head")
    points = serializers.IntegerField(source="standing.points")
    absence = serializers.CharField(source="entrant.absence")


class PairingSerializer(serializers.ModelSerializer[Pairing]):
    """Two entrants in one round. In a knockout it is a tie, of one match or more."""

    url = PageUrl()
    players = serializers.SerializerMethodField(help_text="A null gives the other a bye.")
    scores = serializers.ListField(source="result.scores", child=serializers.FloatField())
    points = serializers.ListField(source="result.points", child=serializers.IntegerField())
    decided_by = serializers.CharField(
        help_text="Empty, or play, bye, walkover, points, seed or void."
    )
    matches = serializers.SerializerMethodField(help_text="Their ids, oldest first.")

    class Meta:
        model = Pairing
        fields = [
            *("round", "board", "url", "players", "stage", "held_until"),
            *("scores", "points", "winner", "decided_by", "matches"),
        ]

    def get_players(self, pairing: Pairing) -> list[str | None]:
        return [side and side.player.name for side in self.context["sides"](pairing)]

    def get_matches(self, pairing: Pairing) -> list[int]:
        return [link.match_id for link in pairing.matches.all()]


class TournamentResultsSerializer(serializers.Serializer[Results]):
    tournament = TournamentSerializer()
    entrants = EntrantSerializer(many=True)
    standings = TournamentStandingSerializer(many=True)
    pairings = PairingSerializer(many=True)
