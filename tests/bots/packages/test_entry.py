"""Which file is taken for the entry point. Nothing is compiled here."""

import pytest

from bots.packages import PackageError, read_stored
from tests.bots.hosting import package

C = "#include <stdio.h>\nint main(void) { return getchar(); }"
PYTHON = "import sys\nfor line in sys.stdin: pass"
NODE = "process.stdin.on('data', () => {})"
RUST = "fn main() { std::io::stdin(); }"


def java(name):
    return f"class {name} {{ public static void main(String[] a) {{ read(System.in); }} }}"


FOUND = {
    "Main.java": {"Main.java": java("Main"), "Bot.java": "class Bot {} // void main("},
    "Bot.java": {"Bot.java": java("Bot"), "Main.java": "class Main {}"},
    "src/App.java": {"src/App.java": java("App"), "src/Bot.java": "class Bot {}", "pom.xml": ""},
    "B.java": {"A.java": java("A"), "B.java": java("B"), "pom.xml": "<mainClass>B</mainClass>"},
    "main.cpp": {"main.cpp": C, "bot.cpp": "int choose() { return 1; }", "bot.h": ""},
    "main.c": {"main.c": C, "index.c": C},
    "src/player.c": {"src/player.c": C, "tools/tune.c": C, "tests/check.c": C},
    "play.c": {
        **dict.fromkeys(("play.c", "tune.c"), C),
        "CMakeLists.txt": "project(x)\nadd_executable(x play.c)\nadd_executable(tune tune.c)",
    },
    "main.py": {"main.py": f"import bot\n{PYTHON}", "bot.py": "def choose(): pass"},
    "bot.py": {"bot.py": PYTHON, "main.py": "print('a tuning script')"},
    "play.py": {"play.py": PYTHON, "cards.py": "RANKS = 13", "test_play.py": PYTHON},
    "index.js": {"index.js": NODE, "bot.js": "module.exports = {}", "package.json": "{}"},
    "lib/go.js": {"lib/go.js": NODE, "other.js": NODE, "package.json": '{"main": "lib/go"}'},
    "run.js": {
        **dict.fromkeys(("run.js", "index.js"), NODE),
        "package.json": '{"main": "index.js", "scripts": {"start": "node run.js"}}',
    },
    "src/main.rs": {"src/main.rs": RUST, "src/bot.rs": "pub fn choose() {}", "Cargo.toml": ""},
    "src/bin/play.rs": {
        **dict.fromkeys(("src/bin/play.rs", "src/bin/tune.rs", "build.rs"), RUST),
        "Cargo.toml": '[package]\nname = "x"\ndefault-run = "play"',
    },
}


@pytest.mark.parametrize("entry", FOUND)
def test_it_is_found_as_a_person_would_find_it(entry):
    assert package(FOUND[entry]).entry == entry


@pytest.mark.parametrize(
    "files",
    [
        {"main.rs": "mod game; fn main() { game::main() }", "game.rs": f"pub {RUST}"},
        {"main.c": '#include "io.inc"\nint main() { loop(); }', "io.inc": "", "a.py": PYTHON},
        {"main.py": "import loop", "lib.zip": "", "human.py": PYTHON},
    ],
)
def test_a_main_that_may_read_through_another_file_stays_the_entry_point(files):
    assert package(files).entry.startswith("main.")


def test_where_it_is_unclear_the_refusal_says_what_to_write():
    files = {"main.py": PYTHON, "bot.py": PYTHON}
    with pytest.raises(PackageError, match=r'entry = "main\.py" in a file bot\.toml'):
        package(files)
    assert package(files | {"bot.toml": 'entry = "bot.py"'}).entry == "bot.py"


def test_a_broken_project_file_is_named():
    with pytest.raises(PackageError, match=r"^package\.json is ignored.*line 1.*more than one"):
        package({"a.js": NODE, "b.js": NODE, "package.json": '{"main": "a.js",}'})
    (warning,) = package({"src/main.rs": RUST, "Cargo.toml": "[package"}).warnings
    assert warning.startswith("Cargo.toml is ignored")


def test_a_misplaced_entry_gets_the_nearest_file():
    with pytest.raises(PackageError, match=r'Did you mean "src/play\.py"'):
        package({"src/play.py": PYTHON, "bot.toml": 'entry = "play.py"'})


# Release 0.1.0 gave these entry points and digests. Each has a clue that points elsewhere.
RELEASED = [
    (
        {"bot.js": NODE, "index.js": NODE, "package.json": '{"main": "index.js"}'},
        "bot.js",
        "749f8a234b4b",
    ),
    (
        {"bot.py": "import io_\nio_.go()", "io_.py": PYTHON, "run.py": PYTHON},
        "bot.py",
        "74b77e24b782",
    ),
    ({"Bot.java": "class Bot extends App {}", "App.java": java("App")}, "Bot.java", "03a8db61fd2d"),
    (
        {"bot.c": "int f;", "play.c": C, "build/CMakeCache.txt": "", "play.o": ""},
        "bot.c",
        "32d6235bceab",
    ),
    (
        {"main.py": PYTHON, "helper": b"\x7fELF", "tool.go": "", "pom.xml": ""},
        "main.py",
        "68d6bba3e7f8",
    ),
    ({"main.rs": RUST, "src/bin/a.rs": RUST, "Cargo.toml": "not TOML"}, "main.rs", "af6ea44933bd"),
]


@pytest.mark.parametrize(("files", "entry", "digest"), RELEASED)
def test_a_released_package_keeps_its_entry_point_and_its_digest(files, entry, digest):
    assert (package(files).entry, package(files).digest[:12]) == (entry, digest)


def test_a_stored_version_keeps_the_entry_point_that_it_had():
    archive = package(FOUND["index.js"]).to_zip()
    assert read_stored(archive, "index.js").entry == "index.js"
    assert read_stored(archive, "").entry == "bot.js"  # from a release that went by names
