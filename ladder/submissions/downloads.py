"""Giving a version's source back."""

from io import BytesIO

from django.http import FileResponse

from ladder.submissions.models import Version
from ladder.submissions.owners import check_may_read


def source_for(version: Version, user: object) -> FileResponse:
    check_may_read(user, version.bot)
    filename = f"{version.bot.name.replace(':', '-')}-v{version.number}.zip"
    archive = BytesIO(version.source.archive)
    return FileResponse(
        archive, as_attachment=True, filename=filename, content_type="application/zip"
    )
