"""Viewing and downloading a version's source."""

from io import BytesIO

from django.http import FileResponse

from bots.packages import Package
from ladder.http.slow_work import slow_work
from ladder.submissions.models import Source, Version
from ladder.submissions.owners import check_may_read
from ladder.submissions.programs import package_of


def unpack_source(version: Version) -> Package:
    """For a page that shows the files."""
    version.source = Source.objects.get(pk=version.digest)  # before slow_work frees the connection
    with slow_work("archives"):
        return package_of(version)


def source_download(version: Version, user: object) -> FileResponse:
    check_may_read(user, version.bot)
    filename = f"{version.bot.name.replace(':', '-')}-v{version.number}.zip"
    file = BytesIO(version.source.archive)
    return FileResponse(file, as_attachment=True, filename=filename, content_type="application/zip")
