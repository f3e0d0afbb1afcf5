"""Mark the games that were played on while only their table's setup said so."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark_games_played_on(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    database = editor.connection.alias  # a backup is migrated under an alias of its own
    matches = apps.get_model("matches", "Match").objects.using(database)
    tables = apps.get_model("play", "Table").objects.using(database)
    played_on = tables.filter(stored_setup__opening__has_key="match")
    for pk, setup in list(played_on.values_list("pk", "stored_setup")):
        matches.filter(pk=pk).update(played_on_from=setup["opening"]["match"])


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0003_played_on_from"),
        ("play", "0004_plain_model_names"),
    ]

    operations = [migrations.RunPython(mark_games_played_on, migrations.RunPython.noop)]
