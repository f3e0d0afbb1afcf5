"""The kit: a wheel with the command line, the SDK, the engine and the house bots.

It is packed from the files that the site itself runs, so it is always of the site's release.
"""

import base64
import hashlib
import io
import stat
import zipfile
from functools import cache
from importlib.metadata import metadata
from pathlib import Path

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from packaging.requirements import Requirement

import bots

LIBRARIES = {"httpx", "landlock", "msgspec", "numpy", "packaging", "pyseccomp", "rich", "typer"}
_STEM = f"crapette_kit-{bots.__version__}"
FILENAME = f"{_STEM}-py3-none-any.whl"

_SOURCE = Path(bots.__file__).parents[1]
_LEFT_OUT = {"__pycache__", "_compiled"}  # the compiled engine suits only the site's machine
_WHEEL = "Wheel-Version: 1.0\nGenerator: crapette-arena\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


@require_safe
@cache_control(no_cache=True)  # an installer may keep it, but must ask whether it has changed
def download_kit(request: HttpRequest) -> HttpResponse:
    return HttpResponse(build_wheel(), content_type="application/zip")


@cache
def build_wheel() -> bytes:
    """The same bytes in every process, so that the ETag is the same too."""
    info = f"{_STEM}.dist-info"
    files = _read_source() | {
        f"{info}/METADATA": _describe_kit().encode(),
        f"{info}/WHEEL": _WHEEL.encode(),
        f"{info}/entry_points.txt": b"[console_scripts]\ncrapette = bots.cli:main\n",
    }
    record = [f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items()]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = (stat.S_IFREG | 0o644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _read_source() -> dict[str, bytes]:
    files = {}
    for file in sorted([*(_SOURCE / "bots").rglob("*"), *(_SOURCE / "games").rglob("*")]):
        name = file.relative_to(_SOURCE)
        is_left_out = any(part in _LEFT_OUT or part.startswith(".") for part in name.parts)
        if file.is_file() and not is_left_out:
            files[name.as_posix()] = file.read_bytes()
    return files


def _describe_kit() -> str:
    """The kit's metadata. It asks for its libraries in the same words as pyproject.toml."""
    project = metadata("crapette-arena")
    needed = [line for line in project.get_all("Requires-Dist", []) if _is_for_the_kit(line)]
    lines = [
        "Metadata-Version: 2.1",
        "Name: crapette-kit",
        f"Version: {bots.__version__}",
        "Summary: Write, test and submit bots for a Crapette Arena site",
        f"Requires-Python: {project['Requires-Python']}",
        *(f"Requires-Dist: {line}" for line in needed),
    ]
    return "".join(f"{line}\n" for line in lines)


def _is_for_the_kit(requirement: str) -> bool:
    return Requirement(requirement).name in LIBRARIES


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()


urlpatterns = [path(f"kit/{FILENAME}", download_kit, name="kit")]
