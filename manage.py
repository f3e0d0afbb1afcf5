#!/usr/bin/env python3
"""Runs the site's commands from a checkout. Installed, the same program is `crapette-site`."""

import os
import sys
from pathlib import Path

VENV_PYTHON = Path(__file__).resolve().parent / ".venv" / "bin" / "python"

if __name__ == "__main__":
    from importlib.util import find_spec

    # After `make run`, `python3 manage.py …` works without activating anything.
    if find_spec("celery") is None and VENV_PYTHON.exists() and sys.executable != str(VENV_PYTHON):
        os.execv(VENV_PYTHON, [VENV_PYTHON, *sys.argv])

    from ladder.manage import main

    main()
