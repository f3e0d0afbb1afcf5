from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("comparisons", "0002_endings_and_promotion"),
    ]

    operations = [
        migrations.AddField(
            model_name="comparison",
            name="is_paired",
            field=models.BooleanField(
                db_default=False,
                help_text="Its matches come in pairs with the same deals, and are judged by the "
                "points. Otherwise each has its own deals, and only wins count.",
            ),
        ),
    ]
