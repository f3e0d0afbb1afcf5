"""Serializers that describe the match record in the OpenAPI schema. msgspec does the encoding.

They are derived from the record's types. msgspec's own JSON Schema isn't valid in OpenAPI 3.0.
"""

from functools import cache
from typing import Any

from msgspec import Struct, inspect
from rest_framework import serializers

from bots.record import Player, RoundRecord
from ladder.api.rules import RulesField

_SCHEMA_NAMES: dict[type, str] = {Player: "RecordPlayer", RoundRecord: "RecordRound"}


@cache  # the schema needs one class for each name
def serializer_for(struct: type[Struct]) -> type[serializers.Serializer[Any]]:
    info = inspect.type_info(struct)
    assert isinstance(info, inspect.StructType)
    fields = {field.name: _field(field.type, required=field.required) for field in info.fields}
    name = _SCHEMA_NAMES.get(struct, struct.__name__)
    return type(name, (serializers.Serializer,), {**fields, "__doc__": struct.__doc__})


def _field(type_: inspect.Type, **options: Any) -> serializers.Field[Any, Any, Any, Any]:
    match type_:
        case inspect.UnionType((inner, inspect.NoneType())):
            # An optional field that is None is left out, so it is never null.
            return _field(inner, allow_null=options["required"], **options)
        case inspect.StructType(struct):
            return serializer_for(struct)(**options)
        case inspect.ListType(item) | inspect.TupleType((item, *_)):
            return serializers.ListField(child=_field(item), **options)
        case inspect.DictType(_, inspect.UnionType((inspect.IntType(), inspect.FloatType()))):
            return serializers.DictField(child=serializers.FloatField(), **options)
        case inspect.DictType():
            return RulesField(**options)
        case inspect.BoolType():
            return serializers.BooleanField(**options)
        case inspect.IntType() | inspect.LiteralType((int(), *_)):
            return serializers.IntegerField(**options)
        case inspect.StrType() | inspect.LiteralType((str(), *_)):
            return serializers.CharField(**options)
    raise TypeError(f"Add a serializer field for {type_}.")
