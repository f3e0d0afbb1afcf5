import pytest

from bots.limits import Limits
from bots.packages import RUNTIMES, PackageError, checked_settings
from bots.player import Contestant
from tests.bots.hosting import new_referee, package, source

SHOWS = source("print([os.environ.get(name) for name in ('DEPTH', 'SPACE', 'FAST', 'STYLE')])")


def first_line(program):
    with Contestant(program, Limits()) as contestant:
        contestant.decide(new_referee())
    return contestant.log.last_lines(1)[0]


def test_a_bot_plays_with_its_own_settings_and_with_more_from_the_same_build(workshop):
    bot = package({"main.py": SHOWS, "bot.toml": "[settings]\nDEPTH = 3\nSPACE = 1.5\nFAST = true"})
    workshop.build(bot)
    program = workshop.built(bot.digest)
    tuned = program.with_settings({"DEPTH": "4", "STYLE": "très = $HOME {heap}"})
    assert tuned.folder == program.folder
    assert first_line(tuned) == "['4', '1.5', 'true', 'très = $HOME {heap}']"
    assert first_line(program) == "['3', '1.5', 'true', None]"
    assert "DEPTH" not in program.build_command(program.out, Limits().allowance).environment
    with pytest.raises(PackageError, match="LD_PRELOAD"):
        program.with_settings({"LD_PRELOAD": "x.so"})


@pytest.mark.parametrize(
    "name",
    [
        *("LD_PRELOAD", "ld_audit", "GLIBC_TUNABLES", "PATH", "TMPDIR", "HOME", "LANG", "GOGC"),
        *("PYTHONPATH", "NODE_OPTIONS", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "RUST_MIN_STACK"),
        *(name for runtime in RUNTIMES.values() for name in runtime.environment),
    ],
)
def test_a_name_that_something_else_reads_is_refused(name):
    with pytest.raises(PackageError, match=f"can't be called {name}, .* such as BOT_"):
        checked_settings({name: "1"})


def test_names_that_only_look_reserved_are_allowed():
    names = dict.fromkeys(["GOAL", "NODE_LIMIT", "NODES", "PATH_WEIGHT", "TEMPERATURE"], "1")
    assert checked_settings(names) == names


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ('"MAX DEPTH" = 1', "'MAX DEPTH' can't be a setting's name"),
        ('"A=B" = 1', "can't be a setting's name"),
        ("A" * 65 + " = 1", "at most 64"),
        ("A = [1]", "must be a number, true, false or text"),
        ('A = "\\u0000"', "one line of text"),
        (f'A = "{"x" * 1001}"', "over 1,000 characters"),
        ("A = 0x" + "f" * 9000, "over 1,000 characters"),
        ("A = 1\na = 2", "differ only by case"),
        ("".join(f"A{n} = 1\n" for n in range(101)), "101 settings, and 100 is the most"),
        ('entry = "main.py"', r"must come before \[settings\]"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_setting_is_refused_with_its_reason(lines, words):
    with pytest.raises(PackageError, match=f"In bot.toml: .*{words}"):
        package({"main.py": "", "bot.toml": f"[settings]\n{lines}"})
