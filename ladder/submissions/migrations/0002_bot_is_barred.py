from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("submissions", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="bot",
            name="is_barred",
            field=models.BooleanField(
                default=False,
                help_text="The operator benched it, so only the operator brings it back.",
            ),
        ),
    ]
