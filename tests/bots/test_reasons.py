"""The sentence that says why a build or a trial failed."""

import re

import pytest

from bots.limits import Limits
from bots.packages.reasons import first_build_error
from bots.trial import trial
from tests.bots.hosting import package, play, require_language, source

LOGS = {
    "multiple definition of `x'; b.c:1: first defined here (a.c:3)": """\
ld: /tmp/cc1.o:././a.c:3: multiple definition of `x'; /tmp/cc2.o:././b.c:1: first defined here
collect2: error: ld returned 1 exit status""",
    "main.c:2:5: error: 'x' undeclared": """\
./main.c:1:9: warning: unused variable 'error'
    1 |     int error: 1;
./main.c:2:5: error: 'x' undeclared
./main.c:3:5: error: 'y' undeclared""",
    "error: no match for 'operator<' (main.cpp:2)": """\
In file included from /usr/include/c++/12/algorithm:60,
                 from ./main.cpp:2:
/usr/include/c++/12/bits/predefined_ops.h:45:23: error: no match for 'operator<'""",
    "error[E0425]: cannot find value `x` (src/main.rs:1:13)": """\
warning: unused import: `std::error`
error[E0425]: cannot find value `x`
 --> src/main.rs:1:13
error: aborting due to previous error""",
    "Main.java:3: error: cannot find symbol: variable x": """\
./Main.java:3: error: cannot find symbol
        return x;
               ^
  symbol:   variable x
1 error""",
}


@pytest.mark.parametrize("reason", LOGS)
def test_the_reason_is_the_first_real_error(reason):
    assert first_build_error(LOGS[reason]) == reason


FAILURES = {
    "the linker": (
        {"main.c": "int rank(void);\nint main(void) { return rank(); }"},
        r"^The build failed\. undefined reference to .rank. \(main\.c:2\)$",
    ),
    "a crate": (
        {"src/main.rs": "use rand::Rng; fn main() {}", "Cargo.toml": '[dependencies]\nrand = "1"'},
        r"unresolved import `rand`.*Cargo\.toml asks for rand, .*upload a static executable",
    ),
    "a requirement": (
        {"main.py": "import torch", "requirements.txt": "numpy>=2\n# for the net\ntorch==2.1\n"},
        r"status 1\. ModuleNotFoundError: .*requirements\.txt asks for torch, but nothing is",
    ),
    "a write": ("open('bot.log', 'w')", r"can write only in the folder that \$TMPDIR names"),
    "a recursion": ("def f(): f()\nf()", "overflowed its stack"),
    "the wrong file": ({"main.py": "pass", "play.py": "pass"}, r'entry = "play\.py"'),
}


@pytest.mark.parametrize(("files", "reason"), FAILURES.values(), ids=FAILURES)
def test_each_failure_has_its_own_sentence(workshop, files, reason):
    require_language(package(files).language)
    assert re.search(reason, trial(workshop, package(files)).error)


def test_the_way_to_flush_is_that_of_the_bots_language(workshop):
    require_language("c")
    bot = {"main.c": '#include <stdio.h>\nint main(void) { puts("{}"); while (getchar() > 0); }'}
    assert play(workshop, bot, asleep_in_decision=0.2)[0].detail.endswith("in C, fflush(stdout).")


@pytest.mark.parametrize(
    ("line", "why"), [("{'move': 'draw'}", "isn't JSON"), ('{"play": "draw"}', 'has no "move"')]
)
def test_a_line_that_is_no_answer_is_shown_to_the_author_alone(workshop, line, why):
    bot = source(f"print('thinking', {line!r}, sep='\\n', flush=True); continue")
    error = trial(workshop, package(bot), Limits(asleep_in_decision=0.2)).error
    assert why in error
    assert error.endswith(f"The line was: {line}")
    assert "flush" not in error
    assert line not in play(workshop, bot, asleep_in_decision=0.2)[0].detail
