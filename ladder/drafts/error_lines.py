"""Finding the lines of a draft that a compiler's message or a stack trace points to."""

import re

# Each matches only the draft's own file, and not a library's.
_C = r"^(?:\./|Fatal error at |\s*called from |\S*/)?main\.c(?:pp)?:(\d+)"
_PLACES = {
    "python": re.compile(r'^\s*File "(?:\./)?main\.py", line (\d+)'),
    "javascript": re.compile(r"(?:^|[ (]|file://)main\.js:(\d+)"),
    "c": re.compile(_C),
    "cpp": re.compile(_C),
    "rust": re.compile(r"(?:--> |panicked at )(?:\S*/bot/)?main\.rs:(\d+)"),
    "java": re.compile(r"(?:^(?:\./)?|^\s+at [\w.$<>]+\()\w+\.java:(\d+)"),
}
# A warning, and for Rust the place under it, comes before the error that stopped the build.
_WARNING = re.compile(r"^warning\b|:\d+: (?:warning|note):")


def line_named_in(text: str, language: str) -> int | None:
    """The line of the draft that one line of output names."""
    place = _PLACES.get(language)
    found = place.search(text[:500]) if place else None
    return int(found[1]) if found else None


def line_of_error(output: list[str], language: str) -> int | None:
    """The line of the draft where it failed, given the output of the failure."""
    lines = [
        line
        for before, text in zip(["", *output], output, strict=False)
        if (line := line_named_in(text, language))
        and not _WARNING.search(before if language == "rust" else text)
    ]
    if not lines:
        return None
    return lines[-1] if language == "python" else lines[0]  # Python's innermost call comes last
