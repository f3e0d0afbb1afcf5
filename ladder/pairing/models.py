"""What the scheduler remembers about each entrant."""

from django.db import models

from ladder.seasons.models import Entry


class PairingHistory(models.Model):
    entry = models.OneToOneField(
        Entry, models.CASCADE, primary_key=True, related_name="pairing_history"
    )
    paired_at = models.DateTimeField()
    opponents = models.JSONField(default=list, help_text="The latest ones' entries, oldest first.")
    seat_balance = models.IntegerField(default=0, help_text="Matches in seat 0, less in seat 1.")

    class Meta:
        db_table = "pairing_rota"  # a released table keeps its name

    def __str__(self) -> str:
        return f"pairing history of {self.entry}"
