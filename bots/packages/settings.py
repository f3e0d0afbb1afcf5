"""A bot's settings: environment variables that its author chooses, and the rules for them."""

import re
from collections.abc import Mapping

from bots.packages.errors import PackageError

MAX_SETTINGS = 100
MAX_NAME_LENGTH = 64
MAX_VALUE_LENGTH = 1000

# Who reads which names. Case is ignored, as it is on Windows.
_RESERVED = {
    "the sandbox": "HOME|PATH|PWD|TMPDIR|TEMP|TMP|CRAPETTE_.*",
    "the system's loader or C library": (
        "_.*|LD_.*|DYLD_.*|GLIBC.*|MALLOC_.*|LIBC_.*|GCONV_.*|GETCONF_DIR|LOCPATH|NLSPATH"
        "|LANG|LANGUAGE|LC_.*|TZ|TZDIR|HOSTALIASES|LOCALDOMAIN|RES_OPTIONS|RESOLV_.*|MUSL_.*"
        "|POSIXLY_CORRECT|GOMP_.*|OMP_.*|OPENSSL_.*|SSL_CERT_.*|(A|L|M|T|UB)SAN_OPTIONS"
    ),
    "Windows": "COMSPEC|PATHEXT|SYSTEMDRIVE|SYSTEMROOT|USERPROFILE|WINDIR",
    "Python or numpy": "PYTHON.*|NPY_.*|NUMPY_.*|OPENBLAS_.*|GOTO_NUM_THREADS|MKL_.*|VECLIB_.*",
    "Node.js": "NODE_(OPTIONS|PATH|ENV|DEBUG.*|CHANNEL_.*|COMPILE_CACHE.*|DISABLE_.*|EXTRA_.*"
    "|ICU_DATA|NO_WARNINGS|PENDING_.*|PRESERVE_.*|REDIRECT_.*|REPL_.*|SKIP_.*|TEST_.*|TLS_.*"
    "|UNIQUE_ID|USE_.*|V8_.*)|UV_.*|V8_.*|ICU_.*",
    "Java": "JAVA_.*|JDK_.*|CLASSPATH",
    "Rust": "RUST_.*",
    "Go": "GO(DEBUG|GC|MAXPROCS|MEMLIMIT|RACE|ROOT|TRACEBACK|COVERDIR)",
    ".NET": "DOTNET_.*|COMPLUS_.*|CORECLR_.*",
}


def checked_settings(settings: Mapping[str, object]) -> dict[str, str]:
    """The settings as environment variables. Raises PackageError."""
    if len(settings) > MAX_SETTINGS:
        raise PackageError(f"There are {len(settings):,} settings, and {MAX_SETTINGS} is the most.")
    seen: dict[str, str] = {}
    for name in settings:
        _check_name(name)
        if (first := seen.setdefault(name.upper(), name)) != name:
            raise PackageError(f"The settings {first} and {name} differ only by case. Keep one.")
    return {name: _as_text(name, value) for name, value in settings.items()}


def _check_name(name: str) -> None:
    if len(name) > MAX_NAME_LENGTH or not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
        raise PackageError(
            f"{name[: MAX_NAME_LENGTH + 1]!r} can't be a setting's name. Use at most "
            f"{MAX_NAME_LENGTH} letters, digits and _, starting with a letter, such as MAX_DEPTH."
        )
    for reader, names in _RESERVED.items():
        if re.fullmatch(names, name.upper()):
            raise PackageError(
                f"A setting can't be called {name}, because that name belongs to {reader}. "
                f"Choose another, such as BOT_{name.lstrip('_')}."
            )


def _as_text(name: str, value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if not isinstance(value, str | int | float):
        raise PackageError(f"The setting {name} must be a number, true, false or text in quotes.")
    # Python refuses to print a huge integer, which TOML can hold in hexadecimal.
    is_huge = isinstance(value, int) and abs(value) >= 10**MAX_VALUE_LENGTH
    if is_huge or len(text := str(value)) > MAX_VALUE_LENGTH:
        raise PackageError(
            f"The setting {name} is over {MAX_VALUE_LENGTH:,} characters. Put it in a data file."
        )
    if re.search(r"[\x00-\x1f\x7f\ud800-\udfff]", text):
        raise PackageError(f"The setting {name} must be one line of text, with no control codes.")
    return text
