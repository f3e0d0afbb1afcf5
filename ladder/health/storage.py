"""Whether the site can write its database and its queue, where they are files on this machine."""

from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from bots.sandbox import MB
from ladder.config import data_folder
from ladder.workers.registration import NEEDED_MB

FULL_BELOW_MB = 32  # room for one upload
FULL_DISK = "The disk is full, so nothing can be saved and no job runs."
FULL_DISK_REMEDY = (
    f"Free {NEEDED_MB} MB on the disk of ARENA_DATA. Its folder `cache` may be deleted."
)


def is_full() -> bool:
    return any(data_folder.is_full(folder, FULL_BELOW_MB * MB) for folder in _files_by_folder())


def why_read_only() -> str:
    """It names a path, so it is for operators only."""
    folders = _files_by_folder()
    files = [folder / name for folder, names in folders.items() for name in names]
    return data_folder.why_read_only(*folders, *files)


def fault() -> str:
    """What is wrong and what to do about it, or an empty string. It may name a path."""
    return why_read_only() or (f"{FULL_DISK} {FULL_DISK_REMEDY}" if is_full() else "")


def check_writable(*also: Path) -> None:
    """Refuse to start on read-only data. On a full disk, a process starts and waits for space."""
    if reason := data_folder.why_read_only(*also) or why_read_only():
        raise CommandError(reason)


def _files_by_folder() -> dict[Path, list[str]]:
    """Empty for a site on PostgreSQL and Redis."""
    folders: dict[Path, list[str]] = {}
    if not settings.REDIS_URL:
        folders[settings.ARENA_DATA] = ["queue"]
    if connection.vendor == "sqlite":
        database = Path(settings.DATABASES["default"]["NAME"])
        folders.setdefault(database.parent, []).append(database.name)
    return folders
