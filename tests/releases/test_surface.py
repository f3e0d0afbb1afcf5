"""Nothing that a release offered is missing now. docs/compatibility.md says what is promised."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from scripts.release.surface.comparison import breaking_changes
from tests.releases import RELEASES

SECTIONS = [
    pytest.param(title, section, id=f"{release.name}-{title}")
    for release in RELEASES
    for title, section in json.loads((release / "surface.json").read_text()).items()
]
# These hold no users' data, so only their tables are promised.
INTERNAL_MODELS = {
    "ladder.pairing.models.Rota",
    "ladder.play.models.Bell",
    "ladder.play.models.Errand",
}


@pytest.fixture(scope="module")
def current():
    command = [sys.executable, "-m", "scripts.release.surface"]
    return json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[2]))


@pytest.mark.skipif(sys.platform != "linux", reason="the sandbox's modules import only on Linux")
@pytest.mark.parametrize(("title", "released"), SECTIONS)
def test_nothing_released_is_missing(current, title, released):
    assert released
    promised = {name: parts for name, parts in released.items() if name not in INTERNAL_MODELS}
    changes = list(breaking_changes(promised, current[title]))
    assert not changes, "\n".join(changes)


@pytest.mark.parametrize(
    ("current", "changes"),
    [
        ({"deal": ["seed=", "requires seed", "number="], "shuffle": ["requires pile"]}, []),
        ({"deal": ["seed="]}, []),
        ({}, ["deal is gone"]),
        ({"deal": []}, ["deal has lost: seed="]),
        ({"deal": ["seed=", "requires number"]}, ["deal now requires number"]),
    ],
)
def test_a_loss_or_a_new_requirement_breaks_and_an_addition_does_not(current, changes):
    assert list(breaking_changes({"deal": ["seed=", "requires seed"]}, current)) == changes
