"""Bots that come as static executables. One real Go program serves all the tests that run one."""

import os
import subprocess

import pytest

from bots.limits import Limits
from bots.packages import BuildError, PackageError, read_upload
from bots.packages.languages.executables import ARM64, X86_64, own_processor
from bots.trial import Verdict, trial
from tests.bots.hosting import package, play, printed
from tests.bots.packages.archiving import elf, zipped
from tests.programs import require

GO = """package main

import ("bufio"; "encoding/json"; "fmt"; "os"; "runtime"; "syscall"; "time")

func attempt(name string, err error) { fmt.Fprintln(os.Stderr, name, err == nil) }

func main() {
    if secret := os.Getenv("SECRET"); secret != "" {
        _, err := os.ReadFile(secret)
        attempt("read", err)
        attempt("write", os.WriteFile("notes.txt", nil, 0600))
        _, err = syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0)
        attempt("socket", err)
        _, err = os.StartProcess(os.Args[0], os.Args, &os.ProcAttr{Env: []string{"QUIT=1"}})
        attempt("process", err)
        attempt("signal", syscall.Kill(os.Getppid(), 0))
        attempt("scratch", os.WriteFile(os.TempDir()+"/notes.txt", nil, 0600))
    }
    if os.Getenv("QUIT") != "" { return }
    if os.Getenv("HOARD") != "" {
        held := make([]byte, 200<<20)
        for i := 0; i < len(held); i += 4096 { held[i] = 1 }
        time.Sleep(20 * time.Second)
        runtime.KeepAlive(held)
    }
    if os.Getenv("SPIN") != "" {  // a collection has to interrupt this loop
        go func() { for {} }()
        time.Sleep(time.Millisecond)
        runtime.GC()
    }
    for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
        var request struct{ Legal []string }
        json.Unmarshal(lines.Bytes(), &request)
        fmt.Printf("{\\"move\\": %q}\\n", request.Legal[0])
    }
}
"""


@pytest.fixture(scope="module")
def go_bot(tmp_path_factory):
    go, folder = require("go", install="Go"), tmp_path_factory.mktemp("go")
    (folder / "main.go").write_text(GO)
    environment = os.environ | {"CGO_ENABLED": "0", "GOCACHE": str(folder / "cache")}
    subprocess.run([go, "build", "-o", "bot", "main.go"], cwd=folder, env=environment, check=True)
    executable = (folder / "bot").read_bytes()
    return lambda setting="": {"bot": executable, "bot.toml": f"[settings]\n{setting}"}


def test_a_go_bot_passes_its_trial_beside_its_source(workshop, go_bot):
    files = {"my bot": go_bot()["bot"], "main.go": GO.encode(), "go.mod": b""}
    bot = read_upload("bot.zip", zipped(files))
    assert (bot.entry, bot.language) == ("my bot", own_processor().language)
    assert trial(workshop, bot) == Verdict(passed=True)


def test_it_is_confined_as_any_bot_is(workshop, unconfined, data_folder, go_bot):
    (secret := data_folder / "secret.txt").write_text("the seed")
    files = go_bot(f"SECRET = '{secret}'")
    barred = ("read", "write", "socket", "process", "signal")
    assert printed(workshop, files) == [*(f"{name} false" for name in barred), "scratch true"]
    assert printed(unconfined, files) == [f"{name} true" for name in (*barred, "scratch")]


def test_its_memory_is_limited(workshop, go_bot):
    assert play(workshop, go_bot("HOARD = 1"), memory_mb=128)[0].cause == "memory"
    verdict = trial(workshop, package(go_bot("HOARD = 1")), Limits(memory_mb=128))
    assert verdict.error.endswith("In Go, a recursion that never ends also uses up the memory.")


def test_go_can_interrupt_its_own_threads(workshop, go_bot):
    assert printed(workshop, go_bot("SPIN = 1")) == []


WINDOWS = b"MZ".ljust(60, b"\0") + b"\x40\0\0\0PE\0\0"
REFUSED = {
    "dynamically linked": elf(segments=(3, 1)),
    r"built for the wrong processor \(32-bit ARM\)": elf(machine=40),
    "a library or an object file": elf(kind=1),
    "damaged": elf()[:-1],
    "a Windows program": WINDOWS,
    "a macOS program": b"\xcf\xfa\xed\xfe",
}


@pytest.mark.parametrize("name", REFUSED)
def test_the_wrong_executable_is_refused_by_name_with_the_command(name):
    with pytest.raises(PackageError, match=f"bot is {name}.*GOOS=linux.*-linux-musl"):
        read_upload("bot", REFUSED[name])


def test_the_command_is_for_the_language_that_it_was_written_in():
    with pytest.raises(PackageError, match=r"Build it with: cargo build [^.]*-linux-musl$"):
        read_upload("bot.exe", WINDOWS + b"/rustc/")


def test_any_damage_to_the_headers_is_refused_or_harmless():
    whole, refused = elf(), 0
    for at in range(4, len(whole)):
        for damaged in (whole[:at], whole[:at] + b"\xff" + whole[at + 1 :]):
            try:
                assert read_upload("bot", damaged).language == X86_64.language
            except PackageError:
                refused += 1
    assert refused > len(whole)


def test_one_for_another_processor_is_told_how_to_build_for_this_one(workshop):
    other = package({"bot": elf(machine=62 if own_processor() == ARM64 else 183)})
    with pytest.raises(BuildError, match=f"runs only under.*GOARCH={own_processor().go_name}"):
        workshop.build(other)


@pytest.mark.parametrize(
    ("files", "language"),
    [
        (["main.go", "go.mod"], "Go"),
        (["Program.cs"], "C#"),
        (["src/bot.ts", "a.config.js"], "TypeS"),
    ],
)
def test_other_source_is_pointed_to_executables_and_remote_bots(files, language):
    with pytest.raises(PackageError, match=f"is {language}.*static Linux executable.*remote bot"):
        package(dict.fromkeys(files, ""))
