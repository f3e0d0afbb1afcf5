from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("seasons", "0004_stop_closed_ladders"),
    ]

    operations = [
        migrations.AddField(
            model_name="ladder",
            name="rules",
            field=models.JSONField(
                blank=True, default=dict, help_text="House rules, if it has any."
            ),
        ),
    ]
