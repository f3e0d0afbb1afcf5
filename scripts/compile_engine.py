"""Compile the engine with mypyc, into the folder where `games.compiled` looks for it.

Needs mypy, setuptools and a C compiler.
"""

import runpy
import shutil
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from tempfile import TemporaryDirectory

ENGINE = Path("games", "russian_bank")
LEFT_AS_SOURCE = ("__init__.py", "errors.py")  # the first picks the build; neither is hot
SETUP = """
from mypyc.build import mypycify
from setuptools import setup

modules = mypycify(
    {sources!r}, opt_level={level!r}, debug_level="0", group_name="games.russian_bank.engine"
)
setup(name="engine", packages=[], ext_modules=modules)
"""


class CompileError(Exception):
    """The engine couldn't be compiled here."""


def compile_engine(root: Path, optimise: bool = True) -> Path:
    """Build the engine of the checkout at `root`, unless that is done, and return the folder."""
    build_folder = runpy.run_path(str(root / "games" / "compiled.py"))["build_folder"]
    with TemporaryDirectory() as scratch:
        # From a copy, so that an edit made meanwhile can't end up under the wrong name.
        copy = Path(scratch)
        skipped = shutil.ignore_patterns("_compiled", "__pycache__")
        shutil.copytree(root / "games", copy / "games", ignore=skipped)
        build = root / Path(build_folder(str(copy / ENGINE))).relative_to(copy)
        if not (build / f"round{EXTENSION_SUFFIXES[0]}").exists():
            _run_mypyc(copy, optimise)
            _install(copy / "out" / ENGINE, build)
    return build


def _run_mypyc(copy: Path, optimise: bool) -> None:
    names = sorted(path.name for path in (copy / ENGINE).glob("*.py"))
    sources = [str(ENGINE / name) for name in names if name not in LEFT_AS_SOURCE]
    (copy / "setup.py").write_text(SETUP.format(sources=sources, level="3" if optimise else "0"))
    command = [sys.executable, "setup.py", "--quiet", "build_ext", "--build-lib", "out"]
    done = subprocess.run(command, cwd=copy, capture_output=True, text=True)
    if done.returncode:
        raise CompileError("\n".join((done.stdout + done.stderr).strip().splitlines()[-5:]))


def _install(built: Path, build: Path) -> None:
    """Put a build in place of the old ones, in one step, so that nobody imports half of it."""
    shutil.rmtree(build.parent, ignore_errors=True)
    shutil.copytree(built, build.with_suffix(".new")).rename(build)


if __name__ == "__main__":
    try:
        compile_engine(Path(__file__).resolve().parent.parent)
    except CompileError as error:
        sys.exit(f"The engine couldn't be compiled, and stays pure Python: {error}")
