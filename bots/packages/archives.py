"""Listing and reading the files of a zip, a tar or a folder, within the limits.

Nothing is unpacked onto a disk, so a refusal leaves nothing behind.
"""

import gzip
import io
import posixpath
import re
import stat
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bots.packages.build_output import build_output_test
from bots.packages.errors import PackageError
from bots.packages.exclusions import exclusion_test
from bots.packages.litter import LITTER_FOLDERS, litter_test
from bots.packages.manifest import MANIFEST, MAX_MANIFEST_BYTES, read_manifest
from bots.packages.text import same_but_for_case
from bots.sandbox import MB

MAX_PACKED_BYTES = 20 * MB
MAX_UNPACKED_BYTES = 100 * MB
MAX_FILES = 2000
MAX_PATH_BYTES = 240
# Litter doesn't count against the limits above, but it has to be listed, and in a tar, unpacked.
_MAX_ENTRIES = 100_000
_MAX_TAR_BYTES = 150 * MB

_DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError, OSError),
    *(ValueError, IndexError, OverflowError, NotImplementedError, RecursionError),
)
_LEAVE_OUT = f'To leave files out, list them in {MANIFEST}: exclude = ["games", "*.log"]'
TOO_LARGE_PACKED = f"The bot is more than {MAX_PACKED_BYTES // MB} MB packed. {_LEAVE_OUT}"
_TOO_LARGE = f"The bot is more than {MAX_UNPACKED_BYTES // MB} MB unpacked. {_LEAVE_OUT}"
_ZIP_ENCRYPTED, _ZIP_UTF8 = 0x1, 0x800


@dataclass(frozen=True)
class _Entry:
    name: str
    size: int
    read: Callable[[], bytes]
    fault: str | None = None  # why it can't be part of a bot


def unpack(filename: str, data: bytes) -> dict[str, bytes]:
    """The files of an archive, which is known by its content, or else the one file that it is."""
    require_packed_size(len(data))
    try:
        if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            return _take(_zip_entries(data))
        if data.startswith(b"\x1f\x8b"):
            return _take(_tar_entries(_gunzip(data)))
        if data[257:263] in (b"ustar\0", b"ustar "):
            return _take(_tar_entries(data))
    except PackageError:
        raise
    except _DAMAGE as error:
        raise PackageError(f"The archive is damaged ({error}). Pack it again.") from error
    if re.search(r"\.(zip|tar|t?gz|7z|rar|xz|bz2|zst)$", filename, re.IGNORECASE):
        raise PackageError(f"{filename!r} isn't a zip or a .tar.gz inside. Pack it again as one.")
    return _take([_Entry(re.split(r"[/\\]", filename)[-1], len(data), lambda: data)])


def read_folder(folder: Path) -> dict[str, bytes]:
    manifest = folder / MANIFEST
    is_readable = manifest.is_file() and manifest.stat().st_size <= MAX_MANIFEST_BYTES
    patterns = read_manifest(manifest.read_bytes()).exclude if is_readable else ()
    return _take(_folder_entries(folder, exclusion_test(patterns)))


def unpack_stored(data: bytes) -> dict[str, bytes]:
    """Every file of a zip that `Package.to_zip` made, whatever would be left out today."""
    try:
        listed = _list(_zip_entries(data))
        _check(listed)
        return {path: entry.read() for path, entry in listed}
    except PackageError:
        raise
    except _DAMAGE as error:
        raise PackageError(f"The archive is damaged ({error}).") from error


def require_packed_size(size: int) -> None:
    if size > MAX_PACKED_BYTES:
        raise PackageError(TOO_LARGE_PACKED)


def _take(entries: Iterable[_Entry]) -> dict[str, bytes]:
    listed = _list(entries)
    is_litter = litter_test([path for path, _ in listed])
    kept = _without_excluded([(path, entry) for path, entry in listed if not is_litter(path)])
    try:
        _check(kept)
    except PackageError:
        is_output = build_output_test([path for path, _ in kept])
        kept = [(path, entry) for path, entry in kept if not is_output(path)]
        _check(kept)
    return {path: entry.read() for path, entry in kept}


def _list(entries: Iterable[_Entry]) -> list[tuple[str, _Entry]]:
    listed: list[tuple[str, _Entry]] = []
    letters = 0
    for entry in entries:
        letters += len(entry.name)
        if len(listed) >= _MAX_ENTRIES or letters > 100 * _MAX_ENTRIES:
            raise PackageError(f"The bot has far too many files: {MAX_FILES:,} is the most.")
        listed.append((_plain_path(entry.name), entry))
    return listed


def _without_excluded(listed: list[tuple[str, _Entry]]) -> list[tuple[str, _Entry]]:
    """This comes before the limits, so that what bot.toml leaves out doesn't count."""
    entries = dict(listed)
    shared = posixpath.commonpath([posixpath.dirname(path) for path in entries] or [""])
    top = f"{shared}/" if shared else ""
    name = same_but_for_case(top + MANIFEST, entries)
    if name is None or entries[name].fault or entries[name].size > MAX_MANIFEST_BYTES:
        return listed
    is_excluded = exclusion_test(read_manifest(entries[name].read()).exclude)
    return [(path, entry) for path, entry in listed if not is_excluded(path.removeprefix(top))]


def _check(kept: list[tuple[str, _Entry]]) -> None:
    if len(kept) > MAX_FILES:
        raise PackageError(
            f"The bot has {len(kept):,} files, and {MAX_FILES:,} is the most. {_LEAVE_OUT}"
        )
    if sum(entry.size for _, entry in kept) > MAX_UNPACKED_BYTES:
        raise PackageError(_TOO_LARGE)
    for path, entry in kept:
        if fault := entry.fault or _fault_in_name(path):
            raise PackageError(f"{path[:MAX_PATH_BYTES]!r} {fault}.")
    _require_distinct([path for path, _ in kept])


def _plain_path(name: str) -> str:
    path = unicodedata.normalize("NFC", name).replace("\\", "/")
    parts = [part for part in path.split("/") if part not in ("", ".")]
    if (
        ".." in parts
        or path.startswith("/")
        or any(re.match(r"[A-Za-z]:$", part) for part in parts)
    ):
        raise PackageError(f"The path {name[:MAX_PATH_BYTES]!r} leaves the bot's folder.")
    return "/".join(parts)


def _fault_in_name(path: str) -> str | None:
    if not path or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in path):
        return "isn't a usable name for a file"
    if len(path.encode()) > MAX_PATH_BYTES:
        return f"is a path of more than {MAX_PATH_BYTES} bytes"
    return None


def _require_distinct(paths: list[str]) -> None:
    taken = {path[: slash.start()] for path in paths for slash in re.finditer("/", path)}
    for path in paths:
        if path in taken:
            raise PackageError(f"{path!r} is in the archive twice. Pack it again.")
        taken.add(path)


def _fault_in_kind(mode: int) -> str | None:
    if stat.S_ISLNK(mode):
        return "is a link. Put the file itself in its place"
    return None if stat.S_IFMT(mode) in (0, stat.S_IFREG) else "isn't an ordinary file"


def _zip_entries(data: bytes) -> Iterator[_Entry]:
    archive = zipfile.ZipFile(io.BytesIO(data))
    for member in archive.infolist():
        mode = member.external_attr >> 16
        if member.filename.endswith(("/", "\\")) or stat.S_ISDIR(mode):
            continue
        fault = _fault_in_kind(mode)
        if member.flag_bits & _ZIP_ENCRYPTED:
            fault = "is encrypted. Pack it again without a password"
        elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            fault = "has an unusual compression. Pack it again with Deflate, the usual one"
        yield _Entry(_zip_name(member), member.file_size, partial(_unzip, archive, member), fault)


def _zip_name(member: zipfile.ZipInfo) -> str:
    """macOS and Info-ZIP write UTF-8 without saying so."""
    if member.flag_bits & _ZIP_UTF8:
        return member.filename
    try:
        return member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename


def _unzip(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    with archive.open(member) as file:
        return file.read(member.file_size + 1)  # never much more than it says, whatever it holds


def _gunzip(data: bytes) -> bytes:
    with gzip.open(io.BytesIO(data)) as file:
        unpacked = file.read(_MAX_TAR_BYTES + 1)
    if len(unpacked) > _MAX_TAR_BYTES:
        raise PackageError(_TOO_LARGE)
    return unpacked


def _tar_entries(data: bytes) -> Iterator[_Entry]:
    with tarfile.open(fileobj=io.BytesIO(data), mode="r:", encoding="utf-8") as archive:
        for count, member in enumerate(archive):
            if count > _MAX_ENTRIES or member.size < 0:
                raise PackageError("The archive has too many entries, or a damaged one.")
            if member.isdir() or member.name.endswith("\\"):
                continue
            is_plain = member.isreg() and not member.issparse()
            kind = stat.S_IFLNK if member.issym() or member.islnk() else stat.S_IFIFO
            read = partial(_untar, data, member)
            yield _Entry(member.name, member.size, read, None if is_plain else _fault_in_kind(kind))


def _untar(data: bytes, member: tarfile.TarInfo) -> bytes:
    if member.offset_data + member.size > len(data):
        raise EOFError("it ends too soon")
    return data[member.offset_data : member.offset_data + member.size]


def _folder_entries(
    top: Path, is_excluded: Callable[[str], bool], inside: str = ""
) -> Iterator[_Entry]:
    for path in sorted((top / inside).iterdir()):
        name, details = path.name, path.lstat()
        if not stat.S_ISDIR(details.st_mode):
            fault = _fault_in_kind(details.st_mode)
            yield _Entry(inside + name, details.st_size, path.read_bytes, fault)
        elif name not in LITTER_FOLDERS and not is_excluded(inside + name):
            yield from _folder_entries(top, is_excluded, f"{inside}{name}/")
