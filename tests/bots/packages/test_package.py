"""Uploads as people really make them, and the ones that are refused."""

import random
import unicodedata
import zipfile

import pytest

from bots.packages import MAX_PACKED_BYTES, PackageError, house_package, read_path, read_upload
from tests.bots.packages.archiving import Link, tarred, zipped

BOT = {"main.py": b"import helper", "helper.py": b"", "data/weights.bin": b"\0\1"}
EITHER = pytest.mark.parametrize("pack", [zipped, tarred])


def under(folder, files):
    return {folder + name: content for name, content in files.items()}


SAME_BOT = {
    "plain": BOT,
    "a folder on top": {"mine/": b"", **under("mine/", BOT)},
    "a folder called bot": under("bot/", BOT),
    "two folders on top": under("Downloads/Mon robot é/", BOT),
    "dot slash": under("./", BOT),
    "backslashes": {"bot\\": b""} | {f"bot/{n}".replace("/", "\\"): c for n, c in BOT.items()},
    "from a Mac": under("b/", BOT)
    | {"__MACOSX/b/._main.py": b"x", ".DS_Store": b"x", "b/._main.py": b"x", "._b": b"x"},
    "git": BOT | {".git/hooks/main.py": b"x", ".git/HEAD": b"x"},
    "bytecode": BOT | {"__pycache__/helper.cpython-311.pyc": b"x"},
    "secrets": BOT | {".env": b"TOKEN=x"},
    "node_modules": BOT
    | {f"node_modules/{n}/main.js": b"" for n in range(2100)}
    | {"node_modules/.bin/tool": Link("../tool")},
    "an environment of any name": BOT
    | {"py/bin/python": Link("/usr/bin/python3"), "py/lib/main.py": b"", "py/pyvenv.cfg": b""},
    "an environment in its own folder": BOT | {"pyvenv.cfg": b"", "Lib/site-packages/x.py": b""},
    "cargo's output": BOT | {"target/debug/bot": b"x", "target/.rustc_info.json": b"{}"},
}


@EITHER
@pytest.mark.parametrize("files", SAME_BOT.values(), ids=SAME_BOT)
def test_however_it_is_packed_it_is_the_same_bot(pack, files):
    package = read_upload("UPLOAD.ZIP", pack(files))
    assert package.files == BOT
    assert package == read_upload("bot.zip", zipped(BOT))


@EITHER
def test_files_stored_without_read_permission(pack):
    assert read_upload("bot", pack(BOT, mode=0)).files == BOT


def test_a_tar_that_the_browser_unzipped():
    assert read_upload("bot.tar.gz", tarred(BOT, compression="")).files == BOT


def test_accents_are_the_same_however_they_were_stored():
    name = "données.txt"
    from_a_mac = zipped({"main.py": b"", unicodedata.normalize("NFD", name): b""})
    unflagged = zipped({"main.py": b"", "donnXXes.txt": b""}).replace(b"XX", "é".encode())
    from_windows = zipped({"main.py": b"", "donnXes.txt": b""}).replace(b"nXe", b"n\x82e")
    for archive in (from_a_mac, unflagged, from_windows):
        assert name in read_upload("bot.zip", archive).files


@pytest.mark.parametrize(
    ("files", "entry", "language"),
    [
        (["Mon robot é.PY", "notes.txt"], "Mon robot é.PY", "python"),
        (["bot.js", "search.js"], "bot.js", "javascript"),
        (["Main.java", "Search.java"], "Main.java", "java"),
        (["MAIN.CPP", "search.cpp", "main.h"], "MAIN.CPP", "cpp"),
        (["Cargo.toml", "src/main.rs", "src/search.rs"], "src/main.rs", "rust"),
        (["main.c", "tools/main.py"], "main.c", "c"),
    ],
)
def test_the_entry_point_is_found(files, entry, language):
    package = read_upload("bot.zip", zipped(dict.fromkeys(files, b"")))
    assert (package.entry, package.language) == (entry, language)


@pytest.mark.parametrize(
    "manifest",
    [
        b'entry = "src/play.py"',
        b'\xef\xbb\xbf# mine\r\nname = "x"\r\nentry = "./src/play.py"\r\n',
        'entry = "src/play.py"\r\n'.encode("utf-16"),
        '# mine\rentry\xa0= "src/play.py"\r'.encode(),
        b"entry = 'SRC\\Play.py'",
    ],
)
def test_bot_toml_names_the_entry_point(manifest):
    files = {"bot.toml": manifest, "main.py": b"", "src/play.py": b""}
    assert read_upload("bot.zip", zipped(files)).entry == "src/play.py"


def test_a_single_file_keeps_only_its_own_name():
    assert read_upload("C:\\Users\\me\\mine.py", b"pass").files == {"mine.py": b"pass"}


REFUSED = {
    "no entry": ({"a.py": b"", "b.py": b""}, "no entry point.*The files are: a.py, b.py"),
    "two": ({"main.py": b"", "bot.py": b"", "x.txt": b""}, "more than one.*bot.py, main.py, x.txt"),
    "no source": ({"main.txt": b""}, r"no file ends in any of \.py.*main.txt"),
    "only litter": ({".DS_Store": b"x"}, "no files"),
    "a missing entry": (BOT | {"bot.toml": b"entry = '../x.py'"}, "names '../x.py'.*helper.py"),
    "an entry that is no name": (BOT | {"bot.toml": b"entry = 3"}, "in quotes"),
    "broken TOML": (BOT | {"bot.toml": b"entry = main.py"}, "can't be read.*line 1"),
    "upwards": (BOT | {"a/../../x": b""}, "leaves the bot's folder"),
    "upwards by backslash": (BOT | {"..\\x": b""}, "leaves the bot's folder"),
    "absolute": (BOT | {"/x": b""}, "leaves the bot's folder"),
    "a drive": (BOT | {"C:\\x": b""}, "leaves the bot's folder"),
    "a link": (BOT | {"x": Link("main.py")}, "'x' is a link"),
    "twice": (BOT | {"./main.py": b""}, "twice"),
    "a file and a folder": (BOT | {"data": b""}, "twice"),
    "controls": (BOT | {"a\x1b[2J": b""}, r"'a\\x1b\[2J' isn't a usable name"),
    "a long path": (BOT | {"é" * 130: b""}, "more than 240 bytes"),
    "many files": (BOT | {str(n): b"" for n in range(1998)}, "2,001 files"),
}


@EITHER
@pytest.mark.parametrize(("files", "words"), REFUSED.values(), ids=REFUSED)
def test_a_refusal_says_why(pack, files, words):
    with pytest.raises(PackageError, match=words):
        read_upload("bot.zip", pack(files))


@EITHER
def test_too_much_unpacked(pack):
    with pytest.raises(PackageError, match="100 MB unpacked"):
        read_upload("bot.zip", pack(BOT | {"zeros": bytes(100 * 2**20)}))


def patched(archive, offset, data):
    """The archive, with bytes changed in its first file's entry in the central directory."""
    at = archive.index(b"PK\x01\x02") + offset
    return archive[:at] + data + archive[at + len(data) :]


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("main.py", b"", "empty"),
        ("main.py", b"#" * (MAX_PACKED_BYTES + 1), "20 MB packed"),
        ("bot.zip", patched(zipped(BOT), 8, b"\1"), "encrypted"),
        ("bot.zip", patched(zipped({"main.py": bytes(10**6)}), 24, b"\1\0\0\0"), "damaged"),
        ("bot.zip", zipped(BOT, compression=zipfile.ZIP_BZIP2), "unusual compression"),
        ("bot.zip", zipped(BOT)[:-30], "damaged"),
        ("bot.tgz", tarred(BOT)[:-30], "damaged"),
        ("bot.7z", b"7z\xbc\xaf", "isn't a zip or a .tar.gz"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_upload(name, data, words):
    with pytest.raises(PackageError, match=words):
        read_upload(name, data)


def test_a_folder_is_read_as_its_zip_would_be(tmp_path):
    for name, content in (BOT | {"env/pyvenv.cfg": b"", "env/bin/x": b"", ".git/x": b""}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    (tmp_path / "env/lib64").symlink_to("bin")
    assert read_path(tmp_path) == read_upload("bot.zip", zipped(BOT))
    (tmp_path / "noise").write_bytes(random.randbytes(MAX_PACKED_BYTES))
    with pytest.raises(PackageError, match="20 MB packed"):
        read_path(tmp_path)


def test_a_path_that_is_not_there(tmp_path):
    with pytest.raises(PackageError, match=r"gone\.py can't be read: No such file"):
        read_path(tmp_path / "gone.py")


def test_the_digest_follows_names_and_content_and_not_order():
    def digest(files):
        return read_upload("bot.zip", zipped(files)).digest

    assert digest(BOT) == digest(dict(reversed(BOT.items())))
    assert len({digest(BOT | {name: text}) for name in "ab" for text in (b"1", b"2")}) == 4


def test_an_unknown_house_bot_lists_the_known():
    with pytest.raises(PackageError, match="house:greedy"):
        house_package("gredy")
