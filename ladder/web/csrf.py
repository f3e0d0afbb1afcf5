"""Keeping open pages working when someone signs in or up in another tab."""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin


class KeepCsrfSecretMiddleware(MiddlewareMixin):
    """Signing in leaves the browser's CSRF secret as it is. It goes after `CsrfViewMiddleware`.

    Django changes the secret in case someone else knew it beforehand. Knowing it isn't enough to
    forge a request: the check also refuses any foreign Origin, and the session cookie is SameSite.
    """

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # A page, unlike a redirect, may already hold tokens made from the new secret.
        if request.method == "POST" and response.has_header("Location"):
            request.META["CSRF_COOKIE_NEEDS_UPDATE"] = False
            response.cookies.pop(settings.CSRF_COOKIE_NAME, None)  # LoginView sets it by itself
        return response
