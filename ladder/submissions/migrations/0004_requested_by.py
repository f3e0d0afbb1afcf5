import django.db.models.deletion
import django.utils.timezone
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def copy_dates(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    versions = apps.get_model("submissions", "Version").objects.using(
        schema_editor.connection.alias
    )
    versions.update(sent_at=models.F("created_at"))


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_introduction"),
        ("submissions", "0003_unlisted"),
    ]

    operations = [
        migrations.AddField(
            model_name="version",
            name="in_line_since",
            field=models.DateTimeField(help_text="See `ladder.workers.priority`.", null=True),
        ),
        migrations.AddField(
            model_name="version",
            name="requested_by",
            field=models.ForeignKey(
                db_index=False,
                help_text="Who is waiting for it. Null for a ladder's routine match.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="accounts.player",
            ),
        ),
        migrations.AddField(
            model_name="version",
            name="sent_at",
            field=models.DateTimeField(
                default=django.utils.timezone.now, help_text="When its files last came."
            ),
        ),
        migrations.RunPython(copy_dates, migrations.RunPython.noop),
    ]
