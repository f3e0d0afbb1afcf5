"""Any other language, as a static Linux executable. Its headers are read, and it is never run."""

import platform
import re
import struct
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bots.packages.errors import PackageError

_ELF = b"\x7fELF"
_MACH_O = (b"\xcf\xfa\xed\xfe", b"\xce\xfa\xed\xfe", b"\xca\xfe\xba\xbe\0\0\0")
_LIBRARY = re.compile(r"\.(?:so(?:\.[\d.]+)?|o|node|dll|pyd|dylib|class)$", re.IGNORECASE)
_MAX_SEGMENTS = 128
# The fields that matter here, and their values, as elf(5) gives them.
_HEADER = struct.Struct("<4xBBxB8xHH4xQQ14xHH")
_SEGMENT = struct.Struct("<I4xQ16xQ16x")
_64_BITS, _LITTLE_ENDIAN, _LINUX, _PROGRAM_TYPES = 2, 1, (0, 3), (2, 3)
_PT_LOAD, _PT_INTERP = 1, 3
_REMOTE = "Or run it on your own machine as a remote bot, with crapette connect."


class Processor(NamedTuple):
    title: str
    language: str  # the slug of the runtime for its executables
    go_name: str
    target_name: str


X86_64 = Processor("x86-64", "executable_x86_64", "amd64", "x86_64")
ARM64 = Processor("ARM64", "executable_arm64", "arm64", "aarch64")
PROCESSORS = {62: X86_64, 183: ARM64}  # by their numbers in ELF
_OTHER_PROCESSORS = {3: "32-bit x86", 40: "32-bit ARM", 243: "RISC-V"}

_COMMANDS = {
    "Go": "CGO_ENABLED=0 GOOS=linux GOARCH={0.go_name} go build -o bot",
    "Rust": "cargo build --release --target {0.target_name}-unknown-linux-musl",
    "Zig": "zig build-exe -O ReleaseFast -target {0.target_name}-linux-musl main.zig",
    "C or C++": "g++ -O2 -static -o bot *.cpp, on {0.title} Linux",
}
_COMPILERS_MARKS = {"Go": b"Go buildinf:", "Rust": b"/rustc/"}
_OTHER_LANGUAGES = {
    "go": "Go",
    "zig": "Zig",
    "cs": "C#",
    "fs": "F#",
    "ts": "TypeScript",
    "mts": "TypeScript",
    "kt": "Kotlin",
    "scala": "Scala",
    "swift": "Swift",
    "hs": "Haskell",
    "ml": "OCaml",
    "rb": "Ruby",
    "php": "PHP",
    "lua": "Lua",
    "jl": "Julia",
    "nim": "Nim",
    "dart": "Dart",
    "pas": "Pascal",
    "ex": "Elixir",
    "clj": "Clojure",
    "pl": "Perl",
    "r": "R",
}


def own_processor() -> Processor | None:
    """This machine's, if it can run Linux executables."""
    by_name = {processor.target_name: processor for processor in PROCESSORS.values()}
    return by_name.get(platform.machine()) if platform.system() == "Linux" else None


def is_executable(path: str, content: bytes) -> bool:
    """For any system, so that one for the wrong system can be refused by name."""
    return not _LIBRARY.search(path) and (
        content.startswith((_ELF, *_MACH_O)) or _is_for_windows(content)
    )


def processor_of(path: str, content: bytes) -> Processor:
    """Raises PackageError unless it is a static Linux executable."""
    found = _inspect(content)
    if isinstance(found, Processor):
        return found
    raise PackageError(
        f"{path} is {found}, and a bot must be a static Linux executable. "
        + how_to_build(content, _suggested_processor())
    )


def usable_executables(files: Mapping[str, bytes], paths: Iterable[str]) -> list[str]:
    return [path for path in paths if isinstance(_inspect(files[path]), Processor)]


def written_in(content: bytes) -> str | None:
    """An executable's language, if its compiler leaves a mark."""
    return next((name for name, mark in _COMPILERS_MARKS.items() if mark in content), None)


def how_to_build(content: bytes, processor: Processor) -> str:
    """The command for the language that this executable was written in, or for each usual one."""
    if language := written_in(content):
        return f"Build it with: {_COMMANDS[language].format(processor)}"
    return " ".join(f"In {name}: {line.format(processor)}." for name, line in _COMMANDS.items())


def about_other_language(paths: Iterable[str]) -> str:
    """What to do with source in a language that isn't built here. Empty if there is none."""
    for path in sorted(paths, key=lambda path: path.count("/")):
        _, dot, suffix = path.rpartition(".")
        if dot and (language := _OTHER_LANGUAGES.get(suffix.lower())):
            upload = "Upload it as a static Linux executable"
            if language == "TypeScript":
                advice = "Compile it to JavaScript with npx tsc, and upload that. Any language "
                advice += "can also come as a static Linux executable."
            elif language in _COMMANDS:
                advice = (
                    f"{upload}, built with `{_COMMANDS[language].format(_suggested_processor())}`."
                )
            else:
                advice = f"{upload}, if its compiler can make one."
            return f"{path} is {language} source, which isn't built here. {advice} {_REMOTE}"
    return ""


def _suggested_processor() -> Processor:
    """An author on Windows or macOS builds for a site, and most of those have x86-64."""
    return own_processor() or X86_64


def _is_for_windows(content: bytes) -> bool:
    at = int.from_bytes(content[60:64], "little")
    return content.startswith(b"MZ") and content[at : at + 4] == b"PE\0\0"


def _inspect(content: bytes) -> Processor | str:
    """Its processor, or else what it is instead of a static Linux executable."""
    if not content.startswith(_ELF):
        return "a Windows program" if _is_for_windows(content) else "a macOS program"
    try:
        bits, order, system, kind, machine, start, table, size, count = _HEADER.unpack_from(content)
        processor = PROCESSORS.get(machine)
        if processor is None or (bits, order) != (_64_BITS, _LITTLE_ENDIAN):
            name = _OTHER_PROCESSORS.get(machine, "neither x86-64 nor ARM64")
            return f"built for the wrong processor ({name})"
        if system not in _LINUX:
            return "a program for another Unix"
        if kind not in _PROGRAM_TYPES or not start:
            return "a library or an object file"
        if count > _MAX_SEGMENTS or size != _SEGMENT.size:
            return "damaged"
        segments = [_SEGMENT.unpack_from(content, table + n * size) for n in range(count)]
    except (struct.error, OverflowError):
        return "damaged"
    if any(role == _PT_INTERP for role, _, _ in segments):
        return "dynamically linked"
    ends = [offset + length for role, offset, length in segments if role == _PT_LOAD and length]
    return processor if ends and max(ends) <= len(content) else "damaged"
