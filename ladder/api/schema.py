"""Adds an operation id and the error responses to every route in the OpenAPI schema."""

import re
from typing import Any

from drf_spectacular.openapi import AutoSchema
from rest_framework import serializers

Endpoint = tuple[str, str, str, object]

ERRORS = {
    "400": "The request can't be met as it is.",
    "401": "The token is missing, unknown or revoked.",
    "403": "It isn't yours.",
    "404": "There is nothing at this address.",
    "429": "A limit is reached. Retry-After says for how long.",
}
WRITE_ERRORS = {
    "409": "Things have moved on since you looked.",
    "413": "The body is too large.",
    "415": "The body is of a type that this route doesn't read.",
}


class ErrorSerializer(serializers.Serializer[None]):
    code = serializers.CharField(help_text="Stable, for a program to act on.")
    detail = serializers.CharField(help_text="A sentence that says what to do.")


class Schema(AutoSchema):
    def get_operation(self, *args: Any, **options: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **options)
        if operation is not None:
            error = self.resolve_serializer(ErrorSerializer(), "response").ref
            errors = ERRORS if self.method == "GET" else ERRORS | WRITE_ERRORS
            for status, description in errors.items():
                content = {"application/json": {"schema": error}}
                operation["responses"][status] = {"description": description, "content": content}
        return operation

    def get_operation_id(self) -> str:
        """Such as get_bots_name_versions, which no other route can share."""
        words = re.findall("[a-z]+", self.path.removeprefix("/api/v1/"))
        return "_".join([self.method.lower(), *words])


def rename_pk_to_id(endpoints: list[Endpoint]) -> list[Endpoint]:
    """Name every `{pk}` in a path `{id}`. A table's would otherwise be `{match}`."""
    return [
        (path.replace("{pk}", "{id}"), regex, method, view)
        for path, regex, method, view in endpoints
    ]
