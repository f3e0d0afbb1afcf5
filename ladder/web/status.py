"""The answer to a load balancer's question."""

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.urls import path

from ladder.seasons.models import Ladder


def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Ladder.objects.exists()
    except DatabaseError:
        return HttpResponse("The database can't be used.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


urlpatterns = [path("healthz", healthz, name="healthz")]
