"""Helpers for API views: validating a request, and serializing a response."""

from typing import Any

from rest_framework import generics
from rest_framework.exceptions import ParseError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer


def validated_body(serializer: type[BaseSerializer[Any]], request: Request) -> dict[str, Any]:
    """In a PATCH, every field is optional."""
    try:
        body = request.data
    except RecursionError:
        raise ParseError("The JSON is nested too deeply.") from None
    except TypeError:  # from Python's header parser, on input like `a*=x; a*0=y`
        raise ParseError("A header inside the multipart body is malformed.") from None
    bound = serializer(data=body, partial=request.method == "PATCH")
    bound.is_valid(raise_exception=True)
    return dict(bound.validated_data)


def validated_query(serializer: type[BaseSerializer[Any]], request: Request) -> dict[str, Any]:
    bound = serializer(data=request.query_params)
    bound.is_valid(raise_exception=True)
    return dict(bound.validated_data)


def serialized_response(
    view: generics.GenericAPIView[Any], instance: object, status: int = 200
) -> Response:
    return Response(view.get_serializer(instance).data, status)
