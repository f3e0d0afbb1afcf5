import email
import email.policy
import re
import time

import pytest
from aiosmtpd.controller import Controller
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.utils import timezone

from tests.e2e.servers import free_port
from tests.ladder.accounts.actions import SITE


class MailServer:
    """A real SMTP server on loopback. `replies` has its answer to the recipients it refuses."""

    def __init__(self):
        self.received, self.replies = [], {}
        self.port = free_port()

    def start(self):
        self.controller = Controller(self, "127.0.0.1", self.port, ready_timeout=60)
        self.controller.start()

    def stop(self):
        if self.controller:
            self.controller.stop()
        self.controller = None

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return self.replies.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        self.received += [(to, message) for to in envelope.rcpt_tos]
        return "250 OK"

    def bodies(self, address):
        return [message.get_content() for to, message in self.received if to == address]

    def link(self, address):
        """The path of the link in the latest mail to the address."""
        return re.search(rf"{SITE}(/\S+)", self.bodies(address)[-1])[1]


@pytest.fixture
def smtp(settings):
    server = MailServer()
    settings.ARENA_URL = SITE
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    settings.EMAIL_TIMEOUT = 60
    server.start()
    yield server
    server.stop()


@pytest.fixture
def wait(wait, monkeypatch):
    """Moves the clock to the start of a day, and has signed links follow it too."""
    wait(hours=24 - timezone.now().hour)
    monkeypatch.setattr(time, "time", lambda: timezone.now().timestamp())
    naive = lambda _: timezone.now().replace(tzinfo=None)  # noqa: E731
    monkeypatch.setattr(PasswordResetTokenGenerator, "_now", naive)
    return wait
