"""The one line that says why a build failed or a bot crashed. It is for the author alone."""

import re

from bots.packages.languages import conventions_of
from bots.packages.package import Package
from bots.packages.project import Project

_LONGEST = 300
# Each starts at a line's start, since compilers also print the source lines that they complain of.
_BUILD_ERROR = re.compile(
    r"^(?P<placed>[^\s|][^|\n]{0,300}?:\d+(?::\d+)?: (?:fatal )?error: .*)"
    r"|^(?P<rust>error(?:\[E\d+\])?: (?!linking with|aborting due).*)(?:\n *--> (?P<at>.*))?"
    r"|^(?P<script>\w*Error\b.*)"
    r"|^(?! *\d+ \|).*?(?P<linker>(?:undefined (?:reference to|symbol)|multiple definition of"
    r"|cannot find -l|unable to find library).*)"
    r"|^(?P<other>(?!collect2)(?:[\w.+/-]+: )?(?:fatal )?[Ee]rror: (?!linking with).*)",
    re.MULTILINE,
)
_OBJECT_FILE = re.compile(r"(?<= )\S+\.o:(?:\./)*")  # the compiler's own temporary file
_LINKER_PLACE = re.compile(r"(?:^|[ :])(?:\./)++([^:]{1,240}:\d+): $")
_SCRIPT_PLACE = re.compile(r'^ *File "(.+)", line (\d+)|^(\S.*):(\d+)$', re.MULTILINE)
_OWN_PLACE = re.compile(
    r"^(?:In file included from | +from )?([^/\s][^:\n]*:\d+)[:,]", re.MULTILINE
)
_CRASH = re.compile(
    r"Exception in thread |Caused by: |[\w.$]*(?:Error|Exception)\b|panic: |fatal error: "
    r"|Fatal error at |thread '.*' .*panicked|terminate called"
)
_ADVICE = {
    r"multiple definition of .main.": (
        'Only one file may have a main: leave the others out with exclude = ["..."] in bot.toml.'
    ),
    r"multiple definition of .(?!main\b)": (
        'If a file is an old copy, leave it out with exclude = ["..."] in bot.toml.'
    ),
    r"undefined reference to .main.": "No file has a function main.",
    r"`--edition` must be one of|edition 20\d\d is unstable": (
        "The rustc here is too old for the edition in Cargo.toml. Choose an earlier edition, or "
        "upload a static executable."
    ),
    r"class file has wrong version|bad class file": "A jar was made for a newer Java.",
}


def why_build_failed(package: Package, log: str) -> str:
    """The first real error, and what to do about it if that is known."""
    error = first_build_error(log)
    advice = [words for sign, words in _ADVICE.items() if re.search(sign, log)]
    return join_sentences(error, *advice, about_missing_library(package, log))


def first_build_error(log: str) -> str:
    found = _BUILD_ERROR.search("\n".join(line[:1000] for line in log.split("\n")))
    if found is None:
        return ""
    before, after = found.string[: found.start()], found.string[found.end() :]
    error = next(filter(None, found.group("placed", "rust", "script", "linker", "other")))
    error, place = _OBJECT_FILE.sub("", error), found["at"]
    if found["script"] and (places := _SCRIPT_PLACE.findall(before)):
        place = ", line ".join(filter(None, places[-1]))
    elif found["linker"] and (line := _LINKER_PLACE.search(found[0].removesuffix(found["linker"]))):
        place = line[1]
    elif error.startswith("/") and (places := _OWN_PLACE.findall(before)):
        # It is in one of the system's headers, so name the author's line that led there.
        error, place = error.partition(": ")[2], places[-1]
    elif symbol := re.match(r"\n.*\n.*\n +symbol: +(.*)", after):
        error += f": {symbol[1]}"
    place = f" ({place.removeprefix('./')})" if place else ""
    return error.removeprefix("./").strip()[:_LONGEST] + place


def last_crash_error(lines: list[str]) -> str:
    """The line that names the error, with the next if that has its message."""
    for number in reversed(range(len(lines))):
        if _CRASH.match(line := lines[number][:1000]):
            goes_on = line.endswith(":") or line.startswith("terminate")
            return " ".join(x.strip() for x in lines[number : number + 1 + goes_on])[:_LONGEST]
    words = ("error", "exception", "panicked")
    complaints = (line for line in reversed(lines) if any(word in line.lower() for word in words))
    return next(complaints, "").strip()[:_LONGEST]


def about_missing_library(package: Package, log: str) -> str:
    conventions = conventions_of(Project(package.files), package.language)
    if conventions and re.search(conventions.missing_library_signs, log):
        return conventions.about_dependencies(package.entry)
    return ""


def join_sentences(*sentences: str) -> str:
    """A compiler's line has no full stop, so one is added if more follows."""
    *first, last = [sentence for sentence in sentences if sentence] or [""]
    return " ".join([*(x if x.endswith((".", "?", "!")) else f"{x}." for x in first), last])
