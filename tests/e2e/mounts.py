"""Giving a command a small or a read-only disk, which only that command and its children see."""

import subprocess

import pytest

from tests.programs import require


def after_mounting(script, folder):
    """Words to put before a command. The script sees the folder as $0."""
    unshare = [require("unshare", install="util-linux"), "--map-root-user", "--mount"]
    if subprocess.run([*unshare, "true"], capture_output=True).returncode:
        pytest.skip("this user can't make a mount namespace")
    return [*unshare, "/bin/sh", "-c", f'PATH=/usr/bin:/bin && {script} && PATH= exec "$@"', folder]
