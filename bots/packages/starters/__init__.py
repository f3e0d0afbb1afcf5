"""The bots that `crapette new` writes: a plain one for each language, and one that searches."""

import json
from pathlib import Path

from bots import ports
from bots.packages.archives import read_folder
from bots.packages.errors import PackageError
from bots.packages.manifest import MANIFEST

_SEARCHING = Path(__file__).with_name("searching")
SEARCHING_LANGUAGES = ("python", *ports.FOLDERS)  # Python bots import the engine itself
_PORT_MANIFEST = f"""\
# The variants whose rules are in crapette/. A site never asks this bot to play another.
variants = {json.dumps(ports.VARIANT_SLUGS)}
"""


def searching_starter(language: str) -> dict[str, bytes]:
    """The files of a bot that plans its turn, with the port of the engine that it needs."""
    if language not in SEARCHING_LANGUAGES:
        raise PackageError(
            f"There is no searching starter for {language!r}. Choose from "
            f"{', '.join(SEARCHING_LANGUAGES)}, or leave out --search for the plain starter."
        )
    files = read_folder(_SEARCHING / language)
    if language in ports.FOLDERS:
        files |= {MANIFEST: _PORT_MANIFEST.encode()} | ports.port_files(language)
    return files
