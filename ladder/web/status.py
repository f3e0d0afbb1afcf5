"""How the site is doing: for people, for Prometheus and for a load balancer."""

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST

from ladder.ops.concerns import concerns_of
from ladder.ops.metrics import exposition
from ladder.ops.vitals import Vitals
from ladder.seasons.models import Ladder


def status(request: HttpRequest) -> HttpResponse:
    vitals = Vitals()
    return render(
        request, "status/status.html", {"vitals": vitals, "concerns": concerns_of(vitals)}
    )


def metrics(request: HttpRequest) -> HttpResponse:
    token, given = settings.ARENA_METRICS_TOKEN, request.headers.get("Authorization", "")
    if token and not constant_time_compare(given, f"Bearer {token}"):
        advice = "Send the header `Authorization: Bearer` with this site's ARENA_METRICS_TOKEN.\n"
        return HttpResponse(advice, "text/plain", 401, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(exposition(), CONTENT_TYPE_LATEST)


def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Ladder.objects.exists()
    except Error:
        return HttpResponse("The database can't be used.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


urlpatterns = [
    path("status/", status, name="status"),
    path("metrics", metrics, name="metrics"),
    path("healthz", healthz, name="healthz"),
]
