from django.db import migrations, models


class Migration(migrations.Migration):
    """Only the models' names change, and one index's. `Bell` becomes `realtime.Topic`."""

    dependencies = [("play", "0003_requested_by")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.DeleteModel("Bell"),
                migrations.RenameModel("Errand", "BotJob"),
                migrations.AlterModelTable("BotJob", "play_errand"),
            ]
        ),
        migrations.RenameIndex("BotJob", old_name="errand_due", new_name="botjob_due"),
        migrations.AlterField(
            model_name="table",
            name="scene",
            field=models.JSONField(default=dict, help_text="What all may see: a `Snapshot`."),
        ),
    ]
