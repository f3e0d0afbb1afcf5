"""Fill in the new columns of the entries that have played. No rating changes."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Case, Exists, OuterRef, When


def describe_entries(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    database = editor.connection.alias  # a backup is migrated under an alias of its own
    entries = apps.get_model("seasons", "Entry").objects.using(database)
    rated = apps.get_model("ratings", "LedgerRow").objects.filter(
        entry=OuterRef("pk"), kind="match", match__for_ladder__unrated_because=""
    )
    # A settled rating keeps about the K that it had. A provisional one may still be far out.
    uncertainty = Case(
        When(version_matches__lt=30, then=150.0),
        When(version_matches__gte=100, version__isnull=False, then=42.0),
        default=60.0,
    )
    entries.filter(Exists(rated)).update(is_ranked=True, uncertainty=uncertainty)


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0004_uncertainty_and_anchors"),
        ("seasons", "0006_uncertainty_and_anchors"),
    ]

    operations = [migrations.RunPython(describe_entries, migrations.RunPython.noop)]
