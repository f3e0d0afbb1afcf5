from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0004_mark_games_played_on"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="rules",
            field=models.JSONField(
                blank=True, default=dict, help_text="House rules, if it has any."
            ),
        ),
    ]
