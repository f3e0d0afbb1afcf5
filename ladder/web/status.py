"""How the site is doing: for people, for Prometheus and for a load balancer."""

from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from prometheus_client import CONTENT_TYPE_LATEST

from ladder.ops.metrics import exposition
from ladder.ops.vitals import Vitals
from ladder.seasons.models import Ladder


def status(request: HttpRequest) -> HttpResponse:
    return render(request, "status/status.html", {"vitals": Vitals()})


def metrics(request: HttpRequest) -> HttpResponse:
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
