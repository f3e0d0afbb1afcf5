"""A bot's files, tidied and named by their content."""

import hashlib
import io
import stat
import zipfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from bots import house
from bots.packages import archives
from bots.packages.entry import find_entry
from bots.packages.errors import PackageError
from bots.packages.manifest import Manifest, manifest_of
from bots.packages.runtimes import RUNTIMES, runtime_of

_STARTERS = Path(__file__).with_name("starters")
# A package with less content than this can't zip to more than the limit, whatever its files' names.
_SURELY_SMALL = archives.MAX_PACKED_BYTES * 9 // 10


@dataclass(frozen=True)
class Package:
    files: dict[str, bytes] = field(repr=False, compare=False)
    entry: str
    language: str
    digest: str
    manifest: Manifest = field(default_factory=Manifest, repr=False, compare=False)

    @classmethod
    def of(cls, files: dict[str, bytes]) -> Self:
        """The package of these files, whose paths are trusted to stay inside it."""
        files = dict(sorted(_without_top_folders(files).items()))
        manifest = manifest_of(files)
        entry = find_entry(files)
        runtime = runtime_of(entry)
        assert runtime, "an entry point is a source file"
        package = cls(files, entry, runtime.slug, _digest(files), manifest)
        if sum(map(len, files.values())) > _SURELY_SMALL:
            archives.require_packed_size(len(package.to_zip()))
        return package

    def plays(self, variant: str) -> bool:
        return not self.manifest.variants or variant in self.manifest.variants

    def to_zip(self) -> bytes:
        """The same bytes for the same files. `read_upload` reads them back."""
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for path, content in self.files.items():
                member = zipfile.ZipInfo(path)
                member.external_attr = (stat.S_IFREG | 0o644) << 16
                archive.writestr(member, content, zipfile.ZIP_DEFLATED)
        return packed.getvalue()


def read_upload(filename: str, data: bytes) -> Package:
    """The package in a source file, a zip or a .tar.gz. Raises PackageError."""
    if not data:
        raise PackageError("The file is empty.")
    return Package.of(archives.unpack(filename, data))


def read_path(path: Path | str) -> Package:
    """The package in a folder, or in a file that `read_upload` takes."""
    path = Path(path)
    try:
        if path.is_dir():
            return Package.of(archives.read_folder(path))
        with path.open("rb") as file:
            return read_upload(path.name, file.read(archives.MAX_PACKED_BYTES + 1))
    except OSError as error:
        raise PackageError(f"{error.filename or path} can't be read: {error.strerror}.") from error


def house_package(name: str) -> Package:
    if name not in house.NAMES:
        known = ", ".join(f"house:{known}" for known in house.NAMES)
        raise PackageError(f"There is no house bot called {name!r}. There are {known}.")
    return Package.of(house.files(name))


def starter(language: str) -> dict[str, bytes]:
    """The files of a small working bot, for an author to start from."""
    if language not in RUNTIMES:
        raise PackageError(f"{language!r} isn't a language here. They are {', '.join(RUNTIMES)}.")
    return archives.read_folder(_STARTERS / language)


def _without_top_folders(files: dict[str, bytes]) -> dict[str, bytes]:
    while len({path.partition("/")[0] for path in files}) == 1 and "/" in next(iter(files)):
        files = {path.partition("/")[2]: content for path, content in files.items()}
    return files


def _digest(files: dict[str, bytes]) -> str:
    digest = hashlib.sha256()
    for path, content in files.items():
        digest.update(f"{path}\0{len(content)}\0".encode())
        digest.update(content)
    return digest.hexdigest()
