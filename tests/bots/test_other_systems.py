"""What differs on macOS, on a Raspberry Pi and in conda's Python, with a stand-in for each."""

import os
import select
import subprocess
import sys
from dataclasses import replace

import pytest

from bots.packages import RUNTIMES, BuildError, Workshop
from bots.sandbox import SandboxError
from tests.bots.hosting import package, require_sandbox

# The kernel really fails the call, as one that was built without Landlock does.
WITHOUT_LANDLOCK = """
import errno, platform, pyseccomp
platform.release = lambda: {release!r}
rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), 444)
rules.load()
"""


def match_after(code, cache):
    require_sandbox()
    command = [sys.executable, "-c", f"{code}\nfrom bots.cli import main; main()"]
    return subprocess.run(
        [*command, "match", "house:greedy", "house:random", "--target", "1"],
        env=os.environ | {"XDG_CACHE_HOME": str(cache)},
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize("release", ["6.6.51+rpt-rpi-v8", "5.10.103+"])
def test_a_kernel_without_landlock_plays_unconfined_whatever_its_release(release, tmp_path):
    done = match_after(WITHOUT_LANDLOCK.format(release=release), tmp_path)
    assert done.returncode == 0, done.stderr
    assert "unconfined here (the sandbox needs Linux 5.13" in done.stderr


def test_a_later_landlock_failure_on_such_a_kernel_is_the_platforms_fault(tmp_path):
    available = "from bots.sandbox import why_unavailable; why_unavailable()"
    done = match_after(available + WITHOUT_LANDLOCK.format(release="5.15.84+"), tmp_path)
    assert done.stderr.startswith("This machine couldn't run the bot"), done.stderr


@pytest.mark.parametrize(
    "code",
    ["import os; vars(os).pop('memfd_create', None)", "import ctypes; ctypes.set_errno(2)"],
    ids=["no memfd_create", "an earlier call's errno"],
)
def test_a_match_is_confined_in_spite_of(code, tmp_path):
    done = match_after(code, tmp_path)
    assert done.returncode == 0, done.stderr
    assert "unconfined" not in done.stderr


class MacPoll:
    """Asked for POLLHUP alone, it returns nothing as soon as the pipe is readable."""

    real = select.poll

    def __init__(self):
        self._poll, self._hangups_only = self.real(), set()
        self.unregister = self._poll.unregister

    def register(self, file, events):
        if events == select.POLLHUP:
            self._hangups_only.add(file.fileno())
        self._poll.register(file, events | select.POLLIN)

    def poll(self, timeout=None):
        return [event for event in self._poll.poll(timeout) if event[0] not in self._hangups_only]


def test_a_syntax_error_is_the_authors_with_the_poll_of_macos(unconfined, monkeypatch):
    monkeypatch.setattr(select, "poll", MacPoll)
    with pytest.raises(BuildError) as error:
        unconfined.build(package("("))
    assert "SyntaxError" in error.value.log


def with_self_test(source, workshop, monkeypatch):
    monkeypatch.setitem(RUNTIMES, "python", replace(RUNTIMES["python"], self_test=source))
    return Workshop(workshop.cache)


def test_a_self_test_that_prints_more_than_a_pipe_holds_is_read_to_its_end(workshop, monkeypatch):
    noisy = "import sys; sys.stderr.write('warning ' * 20_000); print('unwell')"
    with pytest.raises(SandboxError, match=r"warning unwell$"):
        with_self_test(noisy, workshop, monkeypatch).self_test("python")


def test_a_self_test_that_never_ends_fails(workshop, monkeypatch):
    monkeypatch.setattr("bots.packages.workshop._SELF_TEST_SECONDS", 0.2)
    endless = "import signal; print('ready', flush=True); signal.pause()"
    with pytest.raises(SandboxError, match="it didn't end"):
        with_self_test(endless, workshop, monkeypatch).self_test("python")
