"""Working around two bugs in how the `landlock` package reports errors."""

import ctypes
import os
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def landlock_errors() -> Iterator[None]:
    """Make the package raise OSError if one of its system calls fails, and only then."""
    ctypes.set_errno(0)  # it takes an old errno for a new failure
    try:
        yield
    except ValueError as error:
        # To explain a failure it parses the kernel's release, and can't parse 6.6.51+rpt-rpi-v8.
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno())) from error
