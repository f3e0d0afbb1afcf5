import re
import subprocess
import sys

from tests.e2e.site import MANAGE
from tests.ladder import make


def test_the_deployment_checks_are_clean_with_an_https_address(tmp_path):
    environment = {"ARENA_DATA": tmp_path, "ARENA_URL": "https://arena.example"}
    command = [sys.executable, MANAGE, "check", "--deploy", "--fail-level", "WARNING"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert (done.returncode, re.findall(r"\?: \((.*?)\)", done.stderr)) == (0, ["arena.I001"])
    environment["EMAIL_URL"] = "smtp://127.0.0.1"
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert "no issues (0 silenced)" in done.stdout, done.stderr
    assert (tmp_path / "secret-key").stat().st_mode & 0o077 == 0


def test_pages_may_load_only_what_the_site_itself_serves():
    policy = make.browser().get("/ladders/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
