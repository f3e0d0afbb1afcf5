"""The languages that bots are written in: how each is built, run and tested."""

import os
from collections import ChainMap
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath


@dataclass(frozen=True)
class Runtime:
    """One language. The commands are words, in which these stand for something else:

    {tool}, {bin} and {home}: the toolchain's program, its folder, and the folder above that.
    {executable}: the program that a compiler makes. {classpath}: where Java finds classes.
    {entry} and {sources}: the entry point, and every source file. {out}: the build's own folder.
    {files}: the bot's folder. {tracer}: what makes a C or C++ program say where it crashed.
    {main}: Java's main class. {kit}: Python's copy of the SDK. {heap}: megabytes for a heap.
    {options}: what the project's conventions add. {stack_kb}: how much of the stack may be used.
    """

    slug: str
    title: str
    suffixes: tuple[str, ...]
    tool: str
    build: str
    run: str
    self_test: str  # a program that prints "ready"
    prints_home: str = ""  # for a tool that is often a version manager's proxy
    reads: tuple[str, ...] = ()  # patterns, besides the system's libraries and {home}/lib
    environment: Mapping[str, str] = field(default_factory=dict)
    stack_mb: int = 256  # of the main thread

    @property
    def is_executable(self) -> bool:
        """Whether its bots come ready to run, and not as source."""
        return not self.build

    def for_debugging(self) -> "Runtime":
        words = (_FOR_DEBUGGING.get(word, word) for word in self.build.split())
        return replace(self, build=" ".join(words))


_FOR_DEBUGGING = {
    "-O2": "-O0",
    "-g1": "-g",
    "-fdebug-prefix-map={files}=.": "",
    "--remap-path-prefix={files}=": "",
    "{tracer}": "",
    "-O": "",
    "-Cstrip=debuginfo": "-g",
    "-proc:none": "-proc:none -g",
}


_GCC = (
    "-O2 -pthread -I. -g1 -fdebug-prefix-map={files}=. -o {executable} {options} {sources} {tracer}"
)
_JVM = (
    "-XX:+UseSerialGC -XX:-UsePerfData -XX:-UseContainerSupport -Djava.io.tmpdir={scratch}"
    " -XX:CompressedClassSpaceSize=64m -XX:ReservedCodeCacheSize=64m"  # to fit under `ulimit -v`
)

RUNTIMES = {
    runtime.slug: runtime
    for runtime in (
        Runtime(
            slug="python",
            title="Python",
            suffixes=(".py",),
            tool="python",
            build="{tool} -SP {kit}/boot.py compile {entry} {sources}",
            run="{tool} -SPB {kit}/boot.py run {entry} {files}",
            self_test="import bots.sdk, numpy; print('ready')",
            environment={
                "PYTHONHASHSEED": "0",
                "PYTHONUTF8": "1",
                "OPENBLAS_NUM_THREADS": "1",
                "OMP_NUM_THREADS": "1",
            },
        ),
        Runtime(
            slug="javascript",
            title="JavaScript",
            suffixes=(".js", ".mjs", ".cjs"),
            tool="node",
            build="{tool} --check {entry}",
            run="{tool} --max-old-space-size={heap} --stack-size={stack_kb}"
            " --v8-pool-size=1 {entry}",
            self_test="console.log('ready')",
            prints_home="-p path.resolve(process.execPath,'../..')",
            reads=("/usr/share/nodejs",),
            environment={"OPENSSL_CONF": os.devnull},
            stack_mb=32,  # each of Node.js's own threads reserves as much
        ),
        Runtime(
            slug="c",
            title="C",
            suffixes=(".c",),
            tool="gcc",
            build=f"{{tool}} -std=gnu17 {_GCC} -lm",
            run="{executable}",
            self_test='#include <stdio.h>\nint main(void) { puts("ready"); }',
        ),
        Runtime(
            slug="cpp",
            title="C++",
            suffixes=(".cpp", ".cc", ".cxx"),
            tool="g++",
            build=f"{{tool}} -std=gnu++20 {_GCC}",
            run="{executable}",
            self_test='#include <cstdio>\nint main() { std::puts((new char[6]{"ready"})); }',
        ),
        Runtime(
            slug="rust",
            title="Rust",
            suffixes=(".rs",),
            tool="rustc",
            build="{tool} {options} -O -Cstrip=debuginfo --crate-name=bot"
            " --remap-path-prefix={files}= -o {executable} {entry}",
            run="{executable}",
            self_test='fn main() { println!("ready"); }',
            prints_home="--print sysroot",
        ),
        Runtime(
            slug="java",
            title="Java",
            suffixes=(".java",),
            tool="javac",
            build=f"{{bin}}/java {_JVM} -Xmx{{heap}}m -XX:TieredStopAtLevel=1"
            " com.sun.tools.javac.Main -encoding UTF-8 -proc:none"
            " -cp {classpath} -d {out} {sources}",
            # -Xss sizes the main thread, and the option after it all the others.
            run=f"{{bin}}/java {_JVM} -Xmx{{heap}}m -Xms16m -Xss64m -XX:ThreadStackSize=8192"
            " -XX:MaxJavaStackTraceDepth=100 -cp {classpath} {main}",
            self_test="class main { public static void main(String[] arguments) {"
            ' System.out.println("ready"); } }',
            reads=("{home}/bin/java", "{home}/conf", "/etc/java*"),
            environment={"MALLOC_ARENA_MAX": "1"},  # each further arena reserves 64 MB
            stack_mb=64,
        ),
    )
}
UTF8_ONLY = ("java", "rust")  # their compilers refuse any other byte, even in a comment

# One for each processor, so that a job reaches only the workers that can run it.
EXECUTABLES = {
    slug: Runtime(
        slug=slug,
        title=f"{processor} executable",
        suffixes=(),
        tool=f"Linux on {processor}",
        build="",
        run="{entry}",
        self_test="",
        # Go would start a thread for each core of the host, and not know when to collect garbage.
        environment={"GOMAXPROCS": "4", "GOMEMLIMIT": "{heap}MiB"},
        stack_mb=64,  # with glibc, each thread reserves as much
    )
    for slug, processor in (("executable_x86_64", "x86-64"), ("executable_arm64", "ARM64"))
}
ALL_RUNTIMES: Mapping[str, Runtime] = ChainMap(EXECUTABLES, RUNTIMES)


def runtime_of(filename: str) -> Runtime | None:
    """The language that a file is source in, going by its name."""
    suffix = PurePosixPath(filename).suffix.lower()
    return next((runtime for runtime in RUNTIMES.values() if suffix in runtime.suffixes), None)
