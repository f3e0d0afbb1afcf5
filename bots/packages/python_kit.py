"""What a Python bot can import: a copy of the engine and the SDK, and links to two libraries.

It is a copy because the sandbox can't allow the checkout without allowing the data folder in it.
"""

import compileall
import importlib.util
import re
import shutil
import subprocess
import sys
from pathlib import Path

from bots.packages.toolchains import edition
from bots.sandbox import IS_WINDOWS

_BOOT = Path(__file__).with_name("boot.py")
_SOURCE = Path(__file__).parents[2]
_LIBRARIES = ("numpy", "msgspec")
_IMPORT = re.compile(r"^\s*(?:from bots\.|import bots\.)(\w+)|^\s*from bots import (.+)", re.M)


class PythonKit:
    def __init__(self, parent: Path, python: Path) -> None:
        self._python = python
        self._files = [*_files_of("games"), *_sdk_files()]
        self.libraries = _library_folders()
        self.folder = parent / edition([python, _BOOT, *self._files, *self.libraries])

    def assemble(self, folder: Path) -> None:
        """Write the kit into an empty folder, which will be moved to `self.folder`."""
        shutil.copy(_BOOT, folder)
        for file in self._files:
            copy = folder / file.relative_to(_SOURCE)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(file, copy)
        compileall.compile_dir(folder, quiet=2, optimize=0, ddir="")
        # A bot can't write the libraries' bytecode, and without it each start takes a second.
        warm_up = "import numpy.random, numpy.linalg, msgspec.json, json, dataclasses"
        if IS_WINDOWS:  # a symbolic link needs an administrator there
            for library in self.libraries:
                (folder / f"{library.name}.link").write_text(str(library.parent), "utf-8")
            subprocess.run([sys.executable, "-c", warm_up], cwd=folder, capture_output=True)
            return
        for library in self.libraries:
            (folder / library.name).symlink_to(library)
        subprocess.run([self._python, "-S", "-c", warm_up], cwd=folder, env={}, capture_output=True)


def _files_of(module: str) -> list[Path]:
    """A module's or a package's source, and its compiled form if it has one."""
    path = _SOURCE / module
    found = path.rglob("*") if path.is_dir() else path.parent.glob(f"{path.name}.*")
    return sorted(file for file in found if file.suffix in (".py", ".so", ".pyd"))


def _sdk_files() -> list[Path]:
    """bots.sdk, and the modules of bots that it imports, directly or not."""
    files, modules = [], ["__init__", "sdk"]
    for module in modules:
        for file in _files_of(f"bots/{module}"):
            files.append(file)
            imports = _IMPORT.findall(file.read_text("utf-8")) if file.suffix == ".py" else []
            names = {name for pair in imports for name in re.findall(r"\w+", " ".join(pair))}
            modules += sorted(names.difference(modules))
    return files


def _library_folders() -> list[Path]:
    """Each library's package, and the shared objects that its wheel keeps beside it."""
    specs = filter(None, map(importlib.util.find_spec, _LIBRARIES))
    packages = [Path(spec.origin).parent for spec in specs if spec.origin]
    folders = [folder for package in packages for folder in (package, package.with_suffix(".libs"))]
    return [folder for folder in folders if folder.is_dir()]
