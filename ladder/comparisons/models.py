"""A comparison of two versions, and its matches."""

from typing import Self

import msgspec
from django.db import models
from django.urls import reverse

from bots.compare import Tally
from ladder.accounts.models import Account
from ladder.matches.models import Match, variant_choices
from ladder.submissions.models import Version

MAX_MATCHES = 500


class Comparisons(models.QuerySet["Comparison"]):
    def with_versions(self) -> Self:
        return self.select_related("a__bot", "b__bot")


class Comparison(models.Model):
    owner = models.ForeignKey(Account, models.PROTECT, related_name="comparisons")
    a = models.ForeignKey(Version, models.PROTECT, related_name="+")
    b = models.ForeignKey(Version, models.PROTECT, related_name="+")
    variant = models.CharField(max_length=20, choices=variant_choices)
    stored_tally = models.JSONField(default=dict)
    is_over = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = Comparisons.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.a} against {self.b}"

    def get_absolute_url(self) -> str:
        return reverse("comparison", args=[self.pk])

    @property
    def tally(self) -> Tally:
        return msgspec.convert(self.stored_tally, Tally)

    @property
    def sentence(self) -> str:
        return self.tally.sentence(str(self.a), str(self.b))


class ComparisonMatch(models.Model):
    match = models.OneToOneField(
        Match, models.CASCADE, primary_key=True, related_name="for_comparison"
    )
    comparison = models.ForeignKey(Comparison, models.CASCADE, related_name="matches")
    seat_of_a = models.PositiveSmallIntegerField()
    is_counted = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"match {self.pk} of {self.comparison}"
