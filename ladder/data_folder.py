"""The folder that holds an embedded site's database, queue and secret key."""

import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured


def prepared(folder: Path) -> Path:
    """Make the folder, private to this user, since the seeds of running matches are in it."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Can't make the data folder {folder}: {error.strerror}. "
            "Set ARENA_DATA to a folder that you can write to."
        ) from None
    return folder.resolve()


def secret_key(folder: Path) -> str:
    """Return the folder's key, made on first use. Processes that start together get the same."""
    path = folder / "secret-key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            print(secrets.token_urlsafe(50), file=draft, flush=True)
            path.hardlink_to(draft.name)
    return path.read_text().strip()
