"""What an author is told when a bot crashes."""

import pytest

from bots.packages import RUNTIMES
from bots.packages.toolchains import find_toolchain
from tests.bots.hosting import play, require_language

CRASHES = """#include <stdio.h>
#include <stdlib.h>
volatile int zero, *nowhere;
__attribute__((noinline)) int fail(volatile int depth) {{
    {fault}
    return depth;
}}
int main(void) {{
    getchar();
    printf("not flushed");
    return fail(7) + 1;
}}
"""


@pytest.mark.parametrize(
    ("language", "fault", "signal"),
    [
        ("c", "*nowhere = 1;", 11),
        ("c", "if (!zero) abort();", 6),
        ("cpp", "if (!zero) throw 1;", 6),
    ],
)
def test_a_compiled_bot_says_where_it_crashed(workshop, language, fault, signal):
    result, log = crash(workshop, language, fault)
    assert f"signal {signal} " in result.detail
    assert "not flushed" in log
    assert f"Fatal error at src/main.{language}:5" in log
    assert f"called from src/main.{language}:11 in main" in log


def test_a_full_stack_is_traced_too_but_not_to_its_end(workshop):
    result, log = crash(workshop, "c", "if (!zero) depth = fail(depth + 1);")
    assert "signal 11 " in result.detail
    assert "overflowed its stack, which holds 256 MB" in result.detail
    assert log.count("in fail") == 12


def crash(workshop, language, fault):
    require_language(language)
    if not find_toolchain(RUNTIMES[language]).tracer:
        pytest.skip("this compiler has no libbacktrace")
    files = {f"src/main.{language}": CRASHES.format(fault=fault), "backtrace.h": "#error its own"}
    result, contestant = play(workshop, files)
    return result, contestant.log.text()


@pytest.mark.parametrize(
    ("language", "files", "advice"),
    [
        ("python", {"main.py": "import secret_sauce"}, "numpy"),
        ("javascript", {"main.js": "require('secret_sauce')"}, "node_modules is left out"),
        ("javascript", {"main.mjs": "import 'secret_sauce'"}, "node_modules is left out"),
    ],
)
def test_a_missing_library_is_explained_without_naming_it(workshop, language, files, advice):
    require_language(language)
    result, _ = play(workshop, files)
    assert advice in result.detail
    assert "secret_sauce" not in result.detail


def test_a_traceback_has_no_path_of_the_host(workshop):
    _, contestant = play(workshop, "from bots.sdk import run\nrun(lambda view: 1 / 0)")
    assert 'File "bots/sdk/running.py"' in contestant.log.text()
    assert str(workshop.cache) not in contestant.log.text()
