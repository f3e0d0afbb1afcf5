"""How many requests a token, or a visitor's address, may make."""

from django.conf import settings
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from ladder.accounts.models import Token
from ladder.http.rate_limits import check_rate

SECONDS = 10


class RequestRate(BaseThrottle):
    def allow_request(self, request: Request, view: object) -> bool:
        if isinstance(request.auth, Token):
            who, rate = f"token-{request.auth.pk}", settings.ARENA_TOKEN_REQUESTS_PER_SECOND
        else:
            who, rate = request.META["REMOTE_ADDR"], settings.ARENA_VISITOR_REQUESTS_PER_SECOND
        check_rate("requests", who, limit=rate * SECONDS, seconds=SECONDS)
        return True
