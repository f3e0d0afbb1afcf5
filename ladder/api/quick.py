"""A read-only serializer that skips DRF's conversion for fields of plain types.

It saves a fifth to a quarter of a request for 1,000 matches or ledger rows. The class has no
docstring, since the schema would show it for each subclass that has none of its own.
"""

from collections.abc import Callable
from functools import cached_property
from operator import attrgetter
from typing import Any

from rest_framework import fields, serializers

_PLAIN = (
    *(fields.BooleanField, fields.CharField, fields.ChoiceField),
    *(fields.DateTimeField, fields.FloatField, fields.IntegerField),
)


class QuickSerializer(serializers.Serializer[Any]):
    def to_representation(self, instance: Any) -> dict[str, Any]:
        return {name: read(instance) for name, read in self._readers.items()}

    @cached_property
    def _readers(self) -> dict[str, Callable[[Any], Any]]:
        return {name: _reader(field) for name, field in self.fields.items()}


def _reader(field: Any) -> Callable[[Any], Any]:
    def convert(instance: Any) -> Any:
        value = field.get_attribute(instance)
        return None if value is None else field.to_representation(value)

    return attrgetter(field.source) if type(field) in _PLAIN else convert
