import msgspec
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from bots.compare import Tally


def work_out_endings(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    comparisons = apps.get_model("comparisons", "Comparison").objects.using(
        schema_editor.connection.alias
    )
    for comparison in comparisons.filter(is_over=True):
        tally = msgspec.convert(comparison.stored_tally, Tally)
        counted = comparison.matches.filter(is_counted=True).count()
        if tally.decided:
            comparison.ending = "decided"
        elif counted - tally.matches >= 3:
            comparison.ending = "aborted"
        else:
            comparison.ending = "undecided" if counted >= 500 else "stopped"
        comparison.save(update_fields=["ending"])


class Migration(migrations.Migration):
    dependencies = [
        ("comparisons", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="comparison",
            name="ending",
            field=models.CharField(
                blank=True,
                choices=[
                    ("decided", "Decided"),
                    ("undecided", "Undecided"),
                    ("aborted", "Aborted"),
                    ("stopped", "Stopped"),
                ],
                help_text="Once it is over.",
                max_length=9,
            ),
        ),
        migrations.AddField(
            model_name="comparison",
            name="promote",
            field=models.BooleanField(
                default=False,
                help_text="Whether `a` was asked to take over if it is found stronger.",
            ),
        ),
        migrations.AddField(
            model_name="comparison",
            name="promoted",
            field=models.BooleanField(
                default=False, help_text="Whether `a` took over as a result."
            ),
        ),
        migrations.RunPython(work_out_endings, migrations.RunPython.noop),
    ]
