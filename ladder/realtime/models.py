"""The rows through which processes publish changes to each other."""

from django.db import models


class Topic(models.Model):
    """When something was last published on a topic, or when a heartbeat was last recorded."""

    name = models.CharField(max_length=40, primary_key=True, db_column="topic")
    published_at = models.DateTimeField(db_column="rung_at")

    class Meta:
        db_table = "play_bell"  # a released table keeps its name

    def __str__(self) -> str:
        return self.name
