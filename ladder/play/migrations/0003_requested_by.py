import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_introduction"),
        ("play", "0002_rated_abort"),
    ]

    operations = [
        migrations.AddField(
            model_name="errand",
            name="in_line_since",
            field=models.DateTimeField(help_text="See `ladder.workers.priority`.", null=True),
        ),
        migrations.AddField(
            model_name="errand",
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
    ]
