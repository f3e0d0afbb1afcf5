"""What the editor stores on the site. All of it is private, and kept only for a short time."""

from django.db import models
from django.urls import reverse

from ladder.accounts.models import Account
from ladder.submissions.models import Version
from ladder.workers.models import Job


class Run(Job):
    """One round of a draft against a house bot. The row is also the job that plays it."""

    TASK = "run_draft"

    author = models.ForeignKey(Account, models.PROTECT, related_name="runs")
    language = models.CharField(max_length=20)
    code = models.TextField()
    opponent = models.ForeignKey(Version, models.PROTECT, related_name="+", db_index=False)
    variant = models.CharField(max_length=40)
    deal = models.PositiveIntegerField(help_text="It decides the cards and the seats.")
    error = models.TextField(blank=True, help_text="Why no round was played, if none was.")
    packed_record = models.BinaryField(default=b"")
    log = models.JSONField(default=dict, help_text="What the draft, or its compiler, printed.")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"run {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("run", args=[self.pk])

    @property
    def seat(self) -> int:
        """The draft's seat. It varies, so that a bot which assumes its seat is found out."""
        return self.deal % 2

    @property
    def has_ended(self) -> bool:
        return self.due_at is None


class KeptFile(models.Model):
    """The file of a form that was refused. A page can't put a file back into its field."""

    author = models.OneToOneField(Account, models.PROTECT, related_name="+")
    name = models.CharField(max_length=255)
    content = models.BinaryField()
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name
