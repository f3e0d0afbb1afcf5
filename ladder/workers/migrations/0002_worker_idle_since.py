from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("workers", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="worker",
            name="idle_since",
            field=models.DateTimeField(help_text="Null while it has a task.", null=True),
        ),
    ]
