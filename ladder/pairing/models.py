"""What the scheduler remembers about each entrant."""

from django.db import models

from ladder.seasons.models import Entry


class Rota(models.Model):
    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="rota")
    paired_at = models.DateTimeField()
    opponents = models.JSONField(default=list, help_text="The latest ones' entries, oldest first.")
    seat_balance = models.IntegerField(default=0, help_text="Matches in seat 0, less in seat 1.")

    def __str__(self) -> str:
        return f"rota of {self.entry}"
