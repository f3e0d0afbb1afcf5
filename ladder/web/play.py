"""The pages of live tables."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path


def table(request: HttpRequest, pk: int) -> HttpResponse:
    return redirect("match", pk)


urlpatterns = [path("play/<int:pk>/", table, name="table")]
