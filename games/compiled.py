"""Choosing between a package's source and what mypyc has built from it.

A build lies in a folder that is named after the source it was made from. So after an edit the old
build is simply not found, and can never hide the change.
"""

# Every bot would pay for importing pathlib at its start.
# ruff: noqa: PTH112, PTH118, PTH123, PTH208

import os
import zlib

BUILDS = "_compiled"


def build_folder(package: str) -> str:
    """Return where the build of the source that is now in this folder belongs."""
    checksum = 0
    for name in sorted(os.listdir(package)):
        if name.endswith(".py") and name[:-3].isidentifier():
            with open(os.path.join(package, name), "rb") as source:
                checksum = zlib.crc32(name.encode() + source.read(), checksum)
    return os.path.join(package, BUILDS, f"{checksum:08x}")


def search_path(package: str) -> list[str]:
    """Return the folders from which to import a package's modules, the build first."""
    if os.environ.get("CRAPETTE_ENGINE") == "pure":
        return [package]
    if not os.path.isdir(os.path.join(package, BUILDS)):
        return [package]
    return [build_folder(package), package]
