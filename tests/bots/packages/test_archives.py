"""Fuzzing: whatever comes in is refused in plain words, or is a package that is safe to write."""

import gzip
from contextlib import suppress

from hypothesis import example, given, settings
from hypothesis import strategies as st

from bots.packages import PackageError, read_upload
from tests.bots.packages.archiving import tarred, zipped

FILES = {
    "bot/main.py": b"print('hello')" * 9,
    "bot/bot.toml": b"entry='main.py'",
    "bot/é" * 40: b"",
}
FUZZ = settings(max_examples=300, deadline=None, derandomize=True)

PIECES = ["/", "\\", "..", ".", "main.py", "bot.toml", "pyvenv.cfg", "lib", "C:", "._", "e\u0301"]
paths = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=6).map("".join)
edits = st.lists(
    st.tuples(st.integers(0, 4000), st.binary(max_size=4), st.integers(0, 4)), max_size=4
)


def check(name, data):
    with suppress(PackageError):
        package = read_upload(name, data)
        for path in package.files:
            assert not {"", ".", ".."} & set(path.split("/"))
        try:
            assert read_upload("stored.zip", package.to_zip()) == package
        except PackageError as error:
            raise AssertionError("what was stored can't be read back") from error


def edited(data, changes):
    for position, new, replaced in changes:
        position %= len(data)
        data = data[:position] + new + data[position + replaced :]
    return data


def with_checksums(tar):
    """A damaged header gets no further than its checksum, unless that is put right."""
    blocks = [tar[start : start + 512] for start in range(0, len(tar), 512)]
    for number, block in enumerate(blocks):
        if block[257:262] == b"ustar":
            total = sum(block[:148]) + 8 * ord(" ") + sum(block[156:])
            blocks[number] = block[:148] + b"%06o\0 " % total + block[156:]
    return b"".join(blocks)


@FUZZ
@given(edits)
def test_a_damaged_zip(changes):
    check("bot.zip", edited(zipped(FILES), changes))


@FUZZ
@given(edits, edits)
def test_a_damaged_tar(inside, outside):
    tar = with_checksums(edited(tarred(FILES, compression=""), inside))
    check("bot.tar", tar)
    check("bot.tar.gz", edited(gzip.compress(tar), outside))


@FUZZ
@given(st.dictionaries(paths.filter(bool), st.binary(max_size=20), max_size=5), paths)
@example({"C:x": b""}, "top/")
def test_any_names(files, top):
    files = {top + name: content for name, content in (files | {"main.py": b""}).items()}
    check("bot.zip", zipped(files))
    check("bot.tar", tarred(files, compression=""))


@FUZZ
@given(paths, st.binary(max_size=40))
def test_any_single_file(name, content):
    check(name, content)
    check(name + ".py", content)
