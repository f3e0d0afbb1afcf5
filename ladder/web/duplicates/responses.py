"""Saving the response to a form, so that a duplicate can be given the same one.

A response may hold a new API token, a reset link or a session cookie. So it is encrypted with a key
that comes from the form itself and is stored nowhere.
"""

from base64 import urlsafe_b64encode
from http.cookies import SimpleCookie

import msgspec
from cryptography.fernet import Fernet
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect


class SavedResponse(msgspec.Struct):
    status: int
    headers: dict[str, str]
    cookies: list[str]
    content: bytes
    user_id: int | None  # of the sender, before the view ran
    session_before: str
    session_after: str

    @classmethod
    def of(
        cls, request: HttpRequest, response: HttpResponse, user_id: int | None
    ) -> "SavedResponse":
        before = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
        new_session = response.cookies.get(settings.SESSION_COOKIE_NAME)
        return cls(
            status=response.status_code,
            headers=dict(response.items()),
            cookies=[cookie.OutputString() for cookie in response.cookies.values()],
            content=response.content,
            user_id=user_id,
            session_before=before,
            session_after=before if new_session is None else new_session.value,
        )

    def is_for(self, request: HttpRequest) -> bool:
        """Only the sender gets it again, and not whoever has the browser after they sign out."""
        session = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
        if self.session_before != self.session_after:  # the new cookie may not have arrived
            return session in (self.session_before, self.session_after)
        return session == self.session_before and request.user.pk == self.user_id

    def rebuild(self) -> HttpResponse:
        response = HttpResponse(self.content, status=self.status, headers=self.headers)
        if location := self.headers.get("Location"):
            response = HttpResponseRedirect(location, status=self.status, headers=self.headers)
        for cookie in self.cookies:
            response.cookies.update(SimpleCookie(cookie))
        return response

    def encrypt(self, key: bytes) -> bytes:
        return Fernet(urlsafe_b64encode(key)).encrypt(msgspec.msgpack.encode(self))

    @classmethod
    def decrypt(cls, stored: bytes, key: bytes) -> "SavedResponse":
        return msgspec.msgpack.decode(Fernet(urlsafe_b64encode(key)).decrypt(stored), type=cls)
