"""Choosing the name by which a guest's opponent sees them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from ladder.web import links
from ladder.web.visitors import player_for


@require_POST
def save_guest_name(request: HttpRequest) -> HttpResponse:
    messages.success(request, f"Others now see you as {player_for(request).display_name}.")
    return redirect(links.previous_page(request))
