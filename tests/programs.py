"""Finding the outside programs that some tests need."""

import os
import shutil

import pytest


def require(program, *, install, path=None):
    """Return where `program` is. Without it the test is skipped, or in CI fails."""
    found = shutil.which(program) or (path and shutil.which(program, path=path))
    if found:
        return found
    give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    return give_up(f"{program} is missing: install {install}")
