"""The ports of the engine to other languages, for bots to look ahead with. See docs/ports.md.

The Python engine is the only authority on the rules, and tests/bots/ports/ holds each port to it.
"""

from pathlib import Path

ROOT = Path(__file__).parent
# The folders here that make up each language's port. C++ adds a header to the C one.
FOLDERS = {
    "javascript": ("javascript",),
    "c": ("c",),
    "cpp": ("c", "cpp"),
    "rust": ("rust",),
    "java": ("java",),
}
VARIANT_SLUGS = ("russian-bank", "crapette", "crapo")  # a port doesn't learn a site's own variants


def port_files(language: str) -> dict[str, bytes]:
    """Return the files of a language's port, by their paths in a bot's folder."""
    return {
        f"crapette/{file.name}": file.read_bytes()
        for folder in FOLDERS[language]
        for file in sorted((ROOT / folder).glob("[!.]*"))
    }
