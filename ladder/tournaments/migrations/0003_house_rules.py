from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0002_one_each"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="rules",
            field=models.JSONField(
                blank=True, default=dict, help_text="House rules, if it has any."
            ),
        ),
    ]
