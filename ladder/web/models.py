"""The record of submitted forms, which detects duplicates."""

from django.db import models


class SentForm(models.Model):
    """One submission of a form, remembered so that a duplicate isn't acted on."""

    class Outcome(models.TextChoices):
        RUNNING = "running"
        REDIRECT = "redirect", "Done, and answered with a redirect"
        PAGE = "page", "Done, and answered with a page"
        FAILED = "failed", "Refused, or crashed"

    digest = models.CharField(primary_key=True, max_length=64)
    outcome = models.CharField(max_length=8, choices=Outcome, default=Outcome.RUNNING)
    changed_at = models.DateTimeField(db_index=True)  # when it started, and then when it ended
    response = models.BinaryField(null=True)  # encrypted, and soon erased

    def __str__(self) -> str:
        return f"{self.digest[:8]} ({self.outcome})"
