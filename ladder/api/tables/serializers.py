"""Tables, moves and challenges as JSON."""

from typing import Any

from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.plumbing import resolve_type_hint
from rest_framework import serializers

from ladder.accounts.models import NAME_LENGTH
from ladder.api.fields import Name, PageUrl
from ladder.api.rules import RulesField
from ladder.cards.rulesets import Ruleset
from ladder.matches.creation import MAX_TARGET
from ladder.matches.models import variant_choices
from ladder.play import setups
from ladder.play.models import Challenge, Table
from ladder.play.setups import ALL_FAULTS, CLOCKS, DEFAULT_VARIANT, Setup
from ladder.play.states import State


class TableStateSerializer(serializers.Serializer[State]):
    """Names the schema of a `State`, which is plain data already."""


class TableStateSchema(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    target_class = TableStateSerializer

    def map_serializer(self, auto_schema: object, direction: object) -> dict[str, Any]:
        return dict(resolve_type_hint(State))  # type: ignore[no-untyped-call]


class SinceSerializer(serializers.Serializer[Any]):
    since = serializers.IntegerField(
        min_value=0, default=0, help_text="Leave out the frames before this entry."
    )


class EntrySerializer(serializers.Serializer[Any]):
    entry = serializers.IntegerField(min_value=0, help_text="The `entry` of the state last seen.")


class MoveSerializer(EntrySerializer):
    move = serializers.CharField(max_length=20)


class SetupSerializer(serializers.Serializer[Any]):
    variant = serializers.ChoiceField(variant_choices(), default=DEFAULT_VARIANT)
    rules = RulesField()
    target = serializers.IntegerField(
        min_value=1,
        max_value=MAX_TARGET,
        allow_null=True,
        default=None,
        help_text="Null: one game.",
    )
    stop_calls = serializers.BooleanField(
        allow_null=True, default=None, help_text="By default, as is usual in the variant."
    )
    vigilance = serializers.IntegerField(
        min_value=0,
        max_value=ALL_FAULTS,
        default=ALL_FAULTS,
        help_text="The percentage of a person's faults that a bot notices.",
    )
    clock = serializers.ChoiceField(
        [(name, str(control)) for name, control in CLOCKS.items()], allow_null=True, default=None
    )
    ladder = serializers.SlugField(
        max_length=50,
        allow_null=True,
        default=None,
        help_text="Rates the match, and sets its rules, target and vigilance. Needs a clock.",
    )


class NewChallengeSerializer(SetupSerializer):
    opponent = serializers.CharField(
        max_length=NAME_LENGTH, required=False, help_text="With none, anyone who has the link."
    )


class NewTableSerializer(SetupSerializer):
    opponent = serializers.CharField(max_length=NAME_LENGTH, help_text="A hosted bot.")


class ChallengeSerializer(serializers.ModelSerializer[Challenge]):
    url = PageUrl()
    challenger = Name()
    opponent = Name(allow_null=True)
    status = serializers.ChoiceField(Challenge.State.choices)
    setup = SetupSerializer()
    table = serializers.IntegerField(source="table_id", allow_null=True)

    class Meta:
        model = Challenge
        fields = [
            "code",
            "url",
            "status",
            "challenger",
            "opponent",
            "in_lobby",
            "setup",
            "table",
            "expires_at",
        ]


class TableSerializer(serializers.ModelSerializer[Table]):
    id = serializers.IntegerField(source="pk")
    url = PageUrl()
    players = serializers.SerializerMethodField()
    setup = SetupSerializer()

    class Meta:
        model = Table
        fields = ["id", "url", "players", "setup", "turn", "deadline"]

    def get_players(self, table: Table) -> list[str]:
        return [seat.player.name for seat in table.seats]


def setup_of(chosen: dict[str, Any]) -> Setup:
    ladder = setups.find_ladder(chosen["ladder"]) if chosen["ladder"] else None
    rules = chosen.get("rules")
    ruleset = ladder.ruleset if ladder else Ruleset.checked(chosen["variant"], rules)
    stop_calls, clock = chosen["stop_calls"], chosen["clock"] or None
    if stop_calls is None:
        stop_calls = ruleset.variant.stop_calls_by_default
    if ladder:
        return setups.rated(ladder, stop_calls=stop_calls, clock=clock, rules=rules)
    return Setup(
        variant=ruleset.slug,
        rules=ruleset.rules,
        target=chosen["target"],
        stop_calls=stop_calls,
        vigilance=chosen["vigilance"],
        clock=clock,
    )
