import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_guest_name"),
    ]

    operations = [
        migrations.AddField(
            model_name="token",
            name="uploads_to",
            field=models.ForeignKey(
                help_text="If set, the token can only upload versions of this bot.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="accounts.player",
            ),
        ),
    ]
