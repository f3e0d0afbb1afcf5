"""Serializer fields that several areas use."""

from typing import Any

from rest_framework import serializers

from ladder.accounts.models import Player


class PageUrl(serializers.URLField):
    """The address of the object's page."""

    def __init__(self, source: str = "get_absolute_url") -> None:
        super().__init__(source=source, read_only=True)

    def to_representation(self, value: Any) -> str:
        return str(self.context["request"].build_absolute_uri(value))


class Name(serializers.CharField):
    """A read-only name. It skips the model's pattern, which names like house:greedy don't fit."""

    def __init__(self, **options: Any) -> None:
        super().__init__(read_only=True, **options)

    def to_representation(self, value: Any) -> str:
        return value.name if isinstance(value, Player) else str(value)
