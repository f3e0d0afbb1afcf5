import django.utils.timezone
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def keep_the_order_of_uploads(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A version in its trial must not take over from a later upload that has passed."""
    versions = apps.get_model("submissions", "Version").objects.using(
        schema_editor.connection.alias
    )
    versions.update(chosen_at=models.F("sent_at"))
    later = versions.filter(
        bot=models.OuterRef("bot"), sent_at__gt=models.OuterRef("sent_at"), status="ready"
    )
    versions.filter(models.Exists(later), status="checking").update(promotion="by-hand")


class Migration(migrations.Migration):
    dependencies = [
        ("submissions", "0004_requested_by"),
    ]

    operations = [
        migrations.AddField(
            model_name="version",
            name="chosen_at",
            field=models.DateTimeField(
                default=django.utils.timezone.now,
                help_text="When its author last chose whether it is to play.",
            ),
        ),
        migrations.AddField(
            model_name="version",
            name="promotion",
            field=models.CharField(
                choices=[
                    ("after-trial", "As soon as it passes its trial"),
                    (
                        "if-stronger",
                        "If a comparison finds it stronger than the version that plays",
                    ),
                    ("by-hand", "When I promote it: keep it as a candidate"),
                ],
                default="after-trial",
                max_length=12,
            ),
        ),
        migrations.AddIndex(
            model_name="version",
            index=models.Index(
                condition=models.Q(("promotion", "if-stronger"), ("status", "ready")),
                fields=["chosen_at"],
                name="to_compare",
            ),
        ),
        migrations.RunPython(keep_the_order_of_uploads, migrations.RunPython.noop),
    ]
