"""Invite those who were on a ladder when it became one by invitation, which shut them out."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q


def invite_members(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    database = editor.connection.alias  # a backup is migrated under an alias of its own
    accounts = apps.get_model("accounts", "Account").objects.using(database).filter(is_active=True)
    for ladder in (
        apps.get_model("seasons", "Ladder").objects.using(database).filter(by_invitation=True)
    ):
        entries = ladder.entries.filter(has_left=False)
        members = accounts.filter(
            Q(pk__in=entries.values("player")) | Q(pk__in=entries.values("player__bot__owner"))
        )
        ladder.invited.add(*members.exclude(pk=ladder.owner_id))


class Migration(migrations.Migration):
    dependencies = [("seasons", "0007_deadline_source_and_archive")]

    operations = [migrations.RunPython(invite_members, migrations.RunPython.noop)]
