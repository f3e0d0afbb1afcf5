from django.db import migrations, models


class Migration(migrations.Migration):
    """Only the model's name changes, and not its table."""

    dependencies = [("pairing", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("Rota", "PairingHistory"),
                migrations.AlterModelTable("PairingHistory", "pairing_rota"),
                migrations.AlterField(
                    model_name="pairinghistory",
                    name="entry",
                    field=models.OneToOneField(
                        on_delete=models.CASCADE,
                        primary_key=True,
                        related_name="pairing_history",
                        serialize=False,
                        to="seasons.entry",
                    ),
                ),
            ]
        )
    ]
