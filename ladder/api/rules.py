"""House rules as JSON. Whether they suit their variant is checked by `Ruleset`."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from ladder.cards.rulesets import DUTY_SETS, NUMBERS, OPTIONS


def _schema_of(option: str) -> dict[str, Any]:
    if option == "duties":
        return {"type": "string", "description": f"One of {', '.join(DUTY_SETS)}."}
    if option in NUMBERS:
        least, most = NUMBERS[option]
        return {"type": "integer", "minimum": least, "maximum": most}
    return {"type": "boolean"}


@extend_schema_field(
    {"type": "object", "properties": {option: _schema_of(option) for option in OPTIONS}},
    component_name="Rules",
)
class RulesField(serializers.JSONField):
    def __init__(self, **options: Any) -> None:
        options.setdefault("help_text", "House rules: what differs from the variant.")
        options.setdefault("required", False)
        super().__init__(**options)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        rules = {} if data is None else super().run_validation(data)
        if not isinstance(rules, dict):
            raise serializers.ValidationError('Send an object, such as {"reserve_size": 11}.')
        return rules
