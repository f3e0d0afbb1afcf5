"""Stop the ladders of accounts that were closed while that left a ladder running."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def stop_closed_ladders(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    database = editor.connection.alias  # a backup is migrated under an alias of its own
    ladders = apps.get_model("seasons", "Ladder").objects.using(database)
    ladders.filter(owner__is_active=False).update(paused=True)
    seasons = apps.get_model("seasons", "Season").objects.using(database)
    seasons.filter(ladder__owner__is_active=False, closed=False).update(ends_at=None)


class Migration(migrations.Migration):
    dependencies = [("seasons", "0003_entry_rank")]

    operations = [migrations.RunPython(stop_closed_ladders, migrations.RunPython.noop)]
