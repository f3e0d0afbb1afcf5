"""The folder that holds an embedded site's database, queue and secret key."""

import errno
import os
import secrets
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

_NO_SPACE = (errno.ENOSPC, errno.EDQUOT)
_USE_ANOTHER = "Set ARENA_DATA to a folder that you can write to."


def make_private_folder(folder: Path) -> Path:
    """Make the folder, private to this user, since the seeds of running matches are in it."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(_advice(f"make the data folder {folder}", error)) from None
    return folder.resolve()


def read_secret_key(folder: Path) -> str:
    """Return the folder's key, made on first use. Processes that start together get the same."""
    path = folder / "secret-key"
    try:
        if not path.exists():
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
                print(secrets.token_urlsafe(50), file=draft, flush=True)
                path.hardlink_to(draft.name)
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(_advice(f"keep the secret key in {folder}", error)) from None


def why_read_only(*paths: Path) -> str:
    """Advice about the first of these that exists and can't be written, or an empty string."""
    for path in paths:
        if os.access(path, os.F_OK) and not os.access(path, os.R_OK | os.W_OK):
            return f"Can't write to {path}: it is read-only, or another user's. {_USE_ANOTHER}"
    return ""


def is_full(folder: Path, needed_bytes: int) -> bool:
    """It tries a write too, since free space doesn't show a quota or a lack of inodes."""
    try:
        with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
            file.write(b"?")
        return shutil.disk_usage(folder).free < needed_bytes
    except OSError as error:
        return error.errno in _NO_SPACE


def explain_error(error: OSError, folder: Path) -> str:
    """Say which file couldn't be used, and what to do if it is in the data folder."""
    if Path(str(error.filename)).is_relative_to(folder):
        return _advice(f"use {error.filename}", error)
    return f"Can't use {error.filename or 'a file'}: {error.strerror}."


def _advice(attempt: str, error: OSError) -> str:
    remedy = "Free some space on its disk." if error.errno in _NO_SPACE else _USE_ANOTHER
    return f"Can't {attempt}: {error.strerror}. {remedy}"
