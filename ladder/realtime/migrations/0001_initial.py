from django.db import migrations, models


class Migration(migrations.Migration):
    """Takes over the table of `play.Bell`, as it is."""

    initial = True
    dependencies = [("play", "0004_plain_model_names")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Topic",
                    fields=[
                        (
                            "name",
                            models.CharField(
                                db_column="topic", max_length=40, primary_key=True, serialize=False
                            ),
                        ),
                        ("published_at", models.DateTimeField(db_column="rung_at")),
                    ],
                    options={"db_table": "play_bell"},
                )
            ]
        )
    ]
