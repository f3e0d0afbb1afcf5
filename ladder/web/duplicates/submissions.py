"""Identifying a form submission, and deciding which of its requests runs the view."""

import hashlib
import json
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from django.http import HttpRequest
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils import timezone
from django.utils.crypto import salted_hmac

from ladder.web.duplicates.responses import SavedResponse
from ladder.web.models import SentForm

PRESUMED_DEAD_AFTER = timedelta(minutes=2)  # its web process was killed, or lost the database
RESPONSE_KEPT_FOR = timedelta(minutes=10)
ROW_KEPT_FOR = timedelta(days=30)  # an open tab can be reloaded long afterwards


@dataclass
class FormSubmission:
    """A submitted form, and this request's claim on its `SentForm` row."""

    key: bytes
    claimed_at: datetime | None = None

    @classmethod
    def of(cls, request: HttpRequest) -> "FormSubmission | None":
        """Django masks the CSRF token afresh for each page, so it tells one page from the next.

        A script that sends the token in a header, or unmasked, is not sending a page's form.
        """
        if len(request.POST.get("csrfmiddlewaretoken", "")) != CSRF_TOKEN_LENGTH:
            return None
        files = [
            (field, file.name, _digest_file(file))
            for field in request.FILES
            for file in request.FILES.getlist(field)
        ]
        content = json.dumps([request.get_full_path(), sorted(request.POST.lists()), files])
        return cls(salted_hmac("sent form", content, algorithm="sha256").digest())

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.key).hexdigest()

    def claim(self) -> SentForm | None:
        """Claim a form that is new. Otherwise return the row of the earlier request."""
        now = timezone.now()
        row, is_new = SentForm.objects.get_or_create(pk=self.digest, defaults={"changed_at": now})
        if is_new:
            self.claimed_at = now
            return None
        return row

    def claim_again(self, earlier: SentForm) -> bool:
        """Take over the row, unless another request has just done so."""
        now = timezone.now()
        rows = self._unchanged_since(earlier.changed_at)
        if rows.update(outcome=SentForm.Outcome.RUNNING, changed_at=now, response=None):
            self.claimed_at = now
        return self.claimed_at is not None

    def finish(self, outcome: SentForm.Outcome, response: SavedResponse | None) -> datetime:
        assert self.claimed_at
        now, stored = timezone.now(), response.encrypt(self.key) if response else None
        rows = self._unchanged_since(self.claimed_at)
        rows.update(outcome=outcome, changed_at=now, response=stored)
        return now

    def saved_response(self, row: SentForm) -> SavedResponse | None:
        if row.response is None or timezone.now() - row.changed_at > RESPONSE_KEPT_FOR:
            return None
        return SavedResponse.decrypt(bytes(row.response), self.key)

    def _unchanged_since(self, moment: datetime) -> QuerySet[SentForm]:
        return SentForm.objects.filter(pk=self.digest, changed_at=moment)


def is_running(row: SentForm) -> bool:
    age = timezone.now() - row.changed_at
    return row.outcome == SentForm.Outcome.RUNNING and age < PRESUMED_DEAD_AFTER


def delete_old() -> None:
    now = timezone.now()
    SentForm.objects.filter(changed_at__lt=now - ROW_KEPT_FOR).delete()
    expired = SentForm.objects.filter(changed_at__lt=now - RESPONSE_KEPT_FOR)
    expired.filter(response__isnull=False).update(response=None)


def _digest_file(file: UploadedFile) -> str:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return digest.hexdigest()
