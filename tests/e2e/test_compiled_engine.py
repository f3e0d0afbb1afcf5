"""The compiled engine: the same rules, and never in the way of an edit."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from scripts.compile_engine import CompileError, compile_engine
from tests.programs import require

ROOT = Path(__file__).parents[2]
WHICH = "import games.russian_bank.round as engine; print(engine.__file__)"


@pytest.fixture
def checkout(tmp_path):
    skipped = shutil.ignore_patterns("_compiled", "__pycache__")
    for folder in ("games", "tests/games", "tests/vectors"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=skipped)
    (tmp_path / "tests" / "__init__.py").touch()
    return tmp_path


def python(checkout, *arguments, engine=""):
    environment = os.environ | {"CRAPETTE_ENGINE": engine, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    environment.pop("PYTEST_ADDOPTS", None)  # those are for this run, not the one inside it
    command = [sys.executable, *arguments]
    done = subprocess.run(command, cwd=checkout, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


def test_both_engines_follow_the_rules_and_an_edit_sets_the_build_aside(checkout):
    require("cc", install="a C compiler")
    build = compile_engine(checkout, optimise=False)
    source = checkout / "games" / "russian_bank"
    assert Path(python(checkout, "-c", WHICH)).parent == build
    assert Path(python(checkout, "-c", WHICH, engine="pure")).parent == source
    python(checkout, "-m", "pytest", "tests/games/russian_bank")
    python(checkout, "-m", "pytest", "tests/games/russian_bank/test_vectors.py", engine="pure")

    scoring = source / "scoring.py"
    scoring.write_text(scoring.read_text().replace("LIMIT: Final = 100", "LIMIT: Final = 7"))
    limit = "from games.russian_bank import scoring; print(scoring.ROUND_LIMIT)"
    assert python(checkout, "-c", limit) == "7"


def test_a_build_that_fails_leaves_the_pure_engine(checkout):
    (checkout / "games" / "russian_bank" / "broken.py").write_text("def (")
    with pytest.raises(CompileError, match=r"broken\.py"):
        compile_engine(checkout)
    assert python(checkout, "-c", WHICH).endswith("round.py")
