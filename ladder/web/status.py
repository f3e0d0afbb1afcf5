"""The site's health: for people, for Prometheus and for a load balancer."""

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST

from ladder.health.alerts import DISK_FULL, find_alerts
from ladder.health.healthz import find_problem
from ladder.health.metrics import render_metrics
from ladder.health.status import SiteStatus


def status(request: HttpRequest) -> HttpResponse:
    site_status = SiteStatus()
    try:
        context = {"site_status": site_status, "alerts": find_alerts(site_status)}
        return render(request, "status/status.html", context)
    except Error:
        if not site_status.disk_is_full:
            raise
    # On a full disk SQLite may not even open, so leave out all that needs it, the session too.
    context = {"alerts": [DISK_FULL], "user": AnonymousUser(), "messages": []}
    return render(request, "status/status.html", context)


def metrics(request: HttpRequest) -> HttpResponse:
    token, given = settings.ARENA_METRICS_TOKEN, request.headers.get("Authorization", "")
    if token and not constant_time_compare(given, f"Bearer {token}"):
        advice = "Send the header `Authorization: Bearer` with this site's ARENA_METRICS_TOKEN.\n"
        return HttpResponse(advice, "text/plain", 401, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(render_metrics(), CONTENT_TYPE_LATEST)


def healthz(request: HttpRequest) -> HttpResponse:
    if problem := find_problem():
        return HttpResponse(f"{problem}\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


urlpatterns = [
    path("status/", status, name="status"),
    path("metrics", metrics, name="metrics"),
    path("healthz", healthz, name="healthz"),
]
