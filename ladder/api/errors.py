"""Every API error has a stable `code`, and a `detail` that says what to do."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import SuspiciousOperation
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import resolve
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions
from rest_framework.permissions import SAFE_METHODS
from rest_framework.renderers import JSONRenderer
from rest_framework.response import Response
from rest_framework.views import exception_handler

from ladder.api.authentication import upload_token_of
from ladder.refusals import Refusal

NOT_FOUND = "There is nothing at this address. Check the name or the number in it."
NO_ROUTE = "There is no such route. They are listed at /api/v1/docs/."
NO_TOKEN = "Send `Authorization: Bearer TOKEN`, with a token from /account/tokens/."
BOT_TOKEN = "This token only plays as a bot. Use a token of the account."
UPLOAD_TOKEN = "This token only uploads versions of {bot}. Use a token of the whole account."


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    # Errors are always JSON, even from the schema (YAML) and the docs page (HTML).
    context["request"].accepted_renderer = JSONRenderer()
    context["request"].accepted_media_type = JSONRenderer.media_type
    if isinstance(error, Refusal):
        return Response(_body(error.code, str(error)), error.status, headers=error.headers)
    if isinstance(error, SuspiciousOperation):  # such as too many fields, or too large a body
        return Response(_body("too-large", "The request has more in it than any route reads."), 413)
    response = exception_handler(error, context)
    if response is None:
        return None
    if isinstance(error, Http404):
        response.data = _body("not-found", NOT_FOUND)
    elif isinstance(error, exceptions.NotAuthenticated):
        response.data = _body("not-authenticated", NO_TOKEN)
    elif isinstance(error, exceptions.PermissionDenied):
        if token := upload_token_of(context["request"]):
            response.data = _body("upload-token", UPLOAD_TOKEN.format(bot=token.uploads_to))
        else:
            response.data = _body("bot-token", BOT_TOKEN)
    elif isinstance(error, exceptions.ValidationError):
        response.data = _body("invalid", " ".join(_error_messages(error.detail)))
    else:
        detail = response.data["detail"]
        response.data = _body(detail.code.replace("_", "-"), str(detail))
    return response


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    if resolve(f"{request.path_info}/").func is no_such_route:
        return JsonResponse(_body("not-found", NO_ROUTE), status=404)
    if request.method in SAFE_METHODS:
        return redirect(request.get_full_path(force_append_slash=True), permanent=True)
    # No redirect: most clients would follow it with a GET, and report success.
    detail = f"Nothing was done. Every route ends in a slash: send this to {request.path}/"
    return JsonResponse(_body("not-found", detail), status=404)


def server_error() -> JsonResponse:
    detail = "Something broke on the site, and has been logged. Try again in a moment."
    return JsonResponse(_body("server-error", detail), status=500)


def _body(code: str, detail: str) -> dict[str, str]:
    # The detail may quote the request, whose JSON can hold a surrogate that UTF-8 can't encode.
    return {"code": code, "detail": detail.encode(errors="replace").decode()}


def _error_messages(detail: object, field: str = "") -> Iterator[str]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            path = field if name == "non_field_errors" else f"{field}.{name}".lstrip(".")
            yield from _error_messages(inner, path)
    elif isinstance(detail, list):
        for inner in detail:
            yield from _error_messages(inner, field)
    else:
        yield f"{field}: {detail}" if field else str(detail)
