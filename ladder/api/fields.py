"""Serializer fields that several areas use."""

from typing import Any

from rest_framework import serializers


class PageUrl(serializers.URLField):
    """The address of the object's page."""

    def __init__(self, source: str = "get_absolute_url") -> None:
        super().__init__(source=source, read_only=True)

    def to_representation(self, value: Any) -> str:
        return str(self.context["request"].build_absolute_uri(value))


class Name(serializers.CharField):
    """A name as it is shown. Those that the site gives, such as house:greedy, have a colon."""

    def __init__(self, **options: Any) -> None:
        super().__init__(read_only=True, **options)
