"""A bot's way from an upload to a program that can be started. See docs/packages.md."""

from bots.packages.archives import MAX_FILES, MAX_PACKED_BYTES, MAX_UNPACKED_BYTES
from bots.packages.cache import CacheLimits
from bots.packages.errors import BuildError, PackageError
from bots.packages.package import (
    Package,
    house_package,
    read_path,
    read_stored,
    read_upload,
    starter,
)
from bots.packages.program import Program
from bots.packages.runtimes import ALL_RUNTIMES, EXECUTABLES, RUNTIMES, Runtime
from bots.packages.settings import checked_settings
from bots.packages.variants import choose_variant
from bots.packages.workshop import Workshop

__all__ = [
    "ALL_RUNTIMES",
    "EXECUTABLES",
    "MAX_FILES",
    "MAX_PACKED_BYTES",
    "MAX_UNPACKED_BYTES",
    "RUNTIMES",
    "BuildError",
    "CacheLimits",
    "Package",
    "PackageError",
    "Program",
    "Runtime",
    "Workshop",
    "checked_settings",
    "choose_variant",
    "house_package",
    "read_path",
    "read_stored",
    "read_upload",
    "starter",
]
