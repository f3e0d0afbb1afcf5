"""Projects as their usual tools leave them: what is chosen, and one real build in each language."""

import io
import subprocess
import zipfile

import pytest

from bots.packages import MAX_FILES, read_upload
from bots.packages.staging import plan
from tests.bots.hosting import package, play, require_language
from tests.bots.packages.archiving import zipped

MAIN = "#include <stdio.h>\nint main(void) { return getchar(); }"
JAVA = "class Main { public static void main(String[] a) { Util.read(System.in); } }"
JUNIT = "import org.junit.Test;\nclass MainTest {}"
PROBE = "CMakeFiles/3.25.1/CompilerIdCXX/CMakeCXXCompilerId.cpp"

# In each, the files that aren't to be compiled are marked with a minus.
SOURCES = {
    "CLion": {"main.cpp": MAIN, "a.cpp": "", f"-cmake-build-debug/{PROBE}": MAIN},
    "a CMake folder of any name": {"main.c": MAIN, "-o/CMakeCache.txt": "", "-o/made.c": ""},
    "Visual Studio": {"main.cpp": MAIN, "-x64/Debug/made.cpp": "", "-.vs/x/copy.cpp": MAIN},
    "Visual Studio's test projects": {
        "Bot/Bot.cpp": MAIN,
        "-UnitTest1/UnitTest1.cpp": '#include "CppUnitTest.h"',
        "-Checks/pch.h": '#ifndef PCH_H\n#include "gtest/gtest.h"\n#endif',
        "-Checks/pch.cpp": '#include "pch.h"',
        "Bot/rank.cpp": "#ifdef TESTING\n#include <gtest/gtest.h>\n#endif",
    },
    "another CMake target": {
        "main.c": MAIN,
        "rank.c": "",
        "-slow_rank.c": "",
        "-CMakeLists.txt": "add_executable(x main.c rank.c)\nadd_executable(y y.c slow_rank.c)",
    },
    "tests and tools": {"main.c": MAIN, "-tests/util.c": "", "-tools/a.c": MAIN, "-tune.c": MAIN},
    "a needed tool": {"main.c": f'#include "tools/a.h"\n{MAIN}', "-tools/a.h": "", "tools/a.c": ""},
    "an included source": {"main.cpp": f'#include "a.cpp"\n{MAIN}', "-a.cpp": "int a;"},
    "a stale file": {"main.c": MAIN, "-stale.c": "", "-CMakeLists.txt": "add_executable(x main.c)"},
    "a main behind #if": {"main.c": MAIN, "a.c": f"#ifdef TEST\n{MAIN}\n#endif"},
    "Maven": {
        "src/main/java/Main.java": JAVA,
        "-src/main/java/module-info.java": "",
        "-src/test/java/MainTest.java": JUNIT,
        "-target/generated-sources/Main.java": JAVA,
        "-pom.xml": "",
    },
    "Gradle": {
        "app/Main.java": JAVA,
        "-app/build/Made.java": "",
        "-app/build.gradle": "",
        "-x": "",
    },
    "IntelliJ": {"src/Main.java": JAVA, "-src/Checks.java": JUNIT, "-bot.iml": ""},
    "reflection": {"Main.java": JAVA + "class B { Object o = forName(); }", "old/A.java": ""},
    "an Eclipse workspace": {
        "bot/src/Main.java": JAVA,
        "-bot/.project": "",
        "shared/src/Util.java": "class Util {}",
        "-homework/src/Broken.java": "class Broken {",
    },
}


@pytest.mark.parametrize("files", SOURCES.values(), ids=SOURCES)
def test_only_the_bots_own_sources_are_compiled(files):
    layout, _ = plan(package({name.removeprefix("-"): text for name, text in files.items()}))
    assert set(layout.sources) == {name for name in files if not name.startswith("-")}


def test_a_header_hides_one_of_the_systems_only_from_an_include_folder():
    includes = '#include <a.h>\n#include <time.h>\n#include "lib/b.h"\n'
    headers = dict.fromkeys(("include/a.h", "util/time.h", "third/lib/b.h"), "")
    layout, _ = plan(package({"src/main.c": includes + MAIN} | headers))
    assert layout.options == ("-iquote.", "-I./include", "-idirafter./util", "-iquote./third")


@pytest.mark.parametrize(
    ("files", "option"),
    [
        ({"main.cpp": MAIN, "CMakeLists.txt": "set(CMAKE_CXX_STANDARD 23)"}, "-std=gnu++2b"),
        ({"src/main.rs": "", "Cargo.toml": '[package]\nedition = "2024"'}, "--edition=2024"),
        ({"src/main.rs": "", "Cargo.toml": '[package]\nedition = "-o x"'}, "--edition=2021"),
    ],
)
def test_the_standard_is_the_projects(files, option):
    assert plan(package(files))[0].options == (option,)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Makefile", 'CFLAGS=-DDEPTH="3" -DDATA=\\"./data\\" -DLOUD=1 -DSPARE=1 -DWIDTH=$(W)'),
        ("CMakeLists.txt", 'add_definitions(-DDEPTH=3 -DDATA="./data" -DLOUD=1) # -DWIDTH=2'),
        (
            "CMakeLists.txt",
            'target_compile_definitions(x PRIVATE\n "DEPTH=3" DATA="${CMAKE_SOURCE_DIR}/data")',
        ),
    ],
)
def test_the_macros_that_the_source_needs_come_from_the_build_file(name, text):
    code = f"#if LOUD\n#endif\nint a = DEPTH + WIDTH; char *b = DATA; // SPARE\n{MAIN}"
    layout, _ = plan(package({"main.c": code, name: text}))
    assert layout.options == ("-DDEPTH=3", '-DDATA="./data"')


def test_build_output_does_not_count_towards_the_limits():
    made = {f"target/classes/{n}.class": b"" for n in range(MAX_FILES)}
    upload = zipped({"pom.xml": b"", "Main.java": JAVA.encode()} | made)
    assert list(read_upload("bot.zip", upload).files) == ["Main.java", "pom.xml"]


def log_of(workshop, files):
    require_language(package(files).language)
    result, contestant = play(workshop, files)
    return result.detail, [line for _, line in contestant.log.lines()]


def test_cmake_with_c_beside_cpp_and_a_deep_stack(workshop):
    files = {
        "CMakeLists.txt": "project(x)\nfile(GLOB all src/*)\nadd_executable(x ${all})",
        "include/x/rank.h": 'extern "C" int rank(void);',
        "src/rank.c": "int rank(void) { int new = 7; return new; }",
        "src/main.cpp": """#include <pthread.h>
            #include <stdio.h>
            #include <unistd.h>
            #include <x/rank.h>
            void *wait(void *) { pause(); return 0; }
            int main() {
                volatile char large[200 << 20];
                large[0] = 0;
                pthread_t thread;
                int failed = 0;
                for (int n = 0; n < 40; n++) failed += pthread_create(&thread, 0, wait, 0);
                printf("%d %d", rank() + large[0], failed);
            }""",
        "tests/check.cpp": f"#include <gtest/gtest.h>\n{MAIN}",
        f"build/{PROBE}": MAIN,
    }
    assert log_of(workshop, files)[1] == ["7 0"]


def test_a_header_may_be_named_as_on_windows(workshop):
    files = {
        "src/main.c": '#include "RANK.h"\n#include "..\\util\\suit.h"\n#include "stdio.h"\n'
        'int main(void) { printf("%d %d", RANK, SUIT); }',
        "src/Rank.h": '#include "Deep/Number.h"\n#define RANK NUMBER',
        "include/deep/number.h": "#define NUMBER 7",
        "util/Suit.h": "#define SUIT 3",
        "src/Stdio.h": "#error the system's header comes first",
    }
    assert log_of(workshop, files)[1] == ["7 3"]


def test_an_alias_of_a_header_never_leaves_the_bots_folder():
    files = {"a/b/main.c": f'#include "../../Rank.h"\n{MAIN}', "rank.h": ""}
    assert set(plan(package(files))[1]) == set(files)


def test_only_a_library_from_outside_the_project_is_pointed_out():
    asks = "<dependencies><dependency><artifactId>core</artifactId></dependency></dependencies>"
    files = {
        "bot/Main.java": JAVA,
        "bot/pom.xml": f"<artifactId>bot</artifactId>{asks}",
        "core/pom.xml": "<parent><artifactId>a</artifactId></parent><artifactId>core</artifactId>",
    }
    assert package(files).warnings == ()
    catalog = {"Main.java": JAVA, "build.gradle.kts": "implementation(libs.guava)"}
    assert "build.gradle.kts asks for guava" in package(catalog).warnings[0]


def test_poetrys_libraries_are_pointed_out():
    project = '[tool.poetry.dependencies]\npython = "^3.11"\nnumpy = "*"\ntorch = "^2"'
    (warning,) = package({"main.py": "input()", "pyproject.toml": project}).warnings
    assert warning.startswith("pyproject.toml asks for torch, but")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pom.xml", "<!--\n<dependency><artifactId>gson</artifactId></dependency>\n-->"),
        ("build.gradle", "dependencies {\n  // implementation 'com.google:gson:2'\n}"),
    ],
)
def test_a_library_in_a_comment_is_not_asked_for(name, text):
    assert package({"Main.java": JAVA, name: text}).warnings == ()


def test_starting_another_program_than_the_build_file_names_is_pointed_out():
    files = dict.fromkeys(("src/main.rs", "src/bin/play.rs"), "fn main() { stdin(); }")
    files["Cargo.toml"] = '[package]\nname = "x"\ndefault-run = "play"'
    (warning,) = package(files).warnings
    assert warning.startswith("src/main.rs is started, though")
    assert 'entry = "src/bin/play.rs"' in warning
    assert package(files | {"bot.toml": 'entry = "src/main.rs"'}).warnings == ()
    assert package(files | {"Cargo.toml": '[package]\nname = "x"'}).warnings == ()


def test_a_file_that_was_always_linked_in_still_is(workshop):
    registers = '#include <stdio.h>\n__attribute__((constructor)) void add() { puts("added"); }'
    files = {"main.c": "int main(void) {}", "tools/opening_book.c": registers}
    assert log_of(workshop, files)[1] == ["added"]


def test_cargo_with_a_library_and_a_stack_overflow(workshop):
    files = {
        "Cargo.toml": '[package]\nname = "my-bot"\nedition = "2015"\n'
        '[dependencies]\ncards = { path = "cards" }',
        "cards/Cargo.toml": '[package]\nname = "cards"\nedition = "2021"',
        "cards/src/lib.rs": "pub const N: u8 = 7;",
        "src/lib.rs": "extern crate cards; pub fn n() -> u8 { cards::N }",
        "src/main.rs": """extern crate my_bot;
            fn down(above: *const u8) {
                let here = [1u8; 4096];
                down(here.as_ptr());
                println!("{:p}", above);
            }
            fn main() {
                let async = my_bot::n();
                println!("{} {}", async, file!());
                down(&async);
            }""",
    }
    detail, log = log_of(workshop, files)
    assert log[0] == "7 src/main.rs"
    assert "its stack, which holds 256 MB" in detail


def test_maven_with_a_jar_a_resource_and_a_windows_comment(workshop, tmp_path):
    require_language("java")
    (tmp_path / "Lib.java").write_text("package lib; public class Lib { public static int n = 7; }")
    quickly = "-J-XX:TieredStopAtLevel=1"
    subprocess.run(["javac", quickly, "-d", ".", "Lib.java"], cwd=tmp_path, check=True)
    with zipfile.ZipFile(jar := io.BytesIO(), "w") as archive:
        archive.write(tmp_path / "lib/Lib.class", "lib/Lib.class")
    files = {
        "pom.xml": "<project/>",
        "lib/lib.jar": jar.getvalue(),
        "src/main/resources/weights.txt": "8",
        "src/test/java/club/MainTest.java": JUNIT,
        "src/main/java/club/Main.java": """package club; // écrit sous Windows
            public class Main {
                static int down(int n) { return n == 0 ? 0 : 1 + down(n - 1); }
                public static void main(String[] a) throws Exception {
                    int weight = Main.class.getResourceAsStream("/weights.txt").read();
                    System.out.println(lib.Lib.n + " " + (char) weight + " " + down(200000));
                    down(-1);
                }
            }""".encode("cp1252"),
    }
    detail, log = log_of(workshop, files)
    assert log[0] == "7 8 200000"
    assert "overflowed its stack, which holds 64 MB" in detail
    assert package(files).warnings == ()


def test_a_windows_accent_in_a_string_is_pointed_out():
    files = {"Main.java": 'class Main { String name = "Crapô"; }'.encode("cp1252")}
    assert "Save Main.java as UTF-8" in package(files).warnings[0]


def test_npm_with_modules_and_a_deep_stack(workshop):
    files = {
        "package.json": '{"type": "module", "main": "src/index.js"}',
        "src/down.js": "export const down = (n) => n && 1 + down(n - 1);",
        "src/index.js": "import { down } from './down.js'; console.log(down(1e5)); down(-1);",
        "test/index.test.js": "import 'jest'",
    }
    detail, log = log_of(workshop, files)
    assert log[0] == "100000"
    assert "overflowed its stack, which holds 32 MB" in detail
