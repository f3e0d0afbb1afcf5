"""Showing a refusal that no view has put on a form."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

from ladder.refusals import Refusal


class RefusedRedirect(HttpResponseRedirect):
    """A redirect after a form that wasn't acted on, which may therefore be sent again."""


class RefusalMiddleware(MiddlewareMixin):
    """A refused button leads back to its page, with the reason on top."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Refusal):
            return None
        back = request.headers.get("Referer", "")
        if request.method == "POST" and url_has_allowed_host_and_scheme(back, request.get_host()):
            messages.error(request, str(exception))
            return RefusedRedirect(back)
        return refusal_page(request, exception)


def refusal_page(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    page = render_to_string("refused.html", {"refusal": refusal}, request)
    return HttpResponse(page, status=refusal.status, headers=refusal.headers)
