import re
from pathlib import Path

ROOT = Path(__file__).parents[3]


def test_the_manual_names_every_setting():
    read = set(re.findall(r'env\.\w+\(\s*"(\w+)"', (ROOT / "ladder/settings.py").read_text()))
    documented = set(re.findall(r"^\| `(\w+)` \|", (ROOT / "docs/operating.md").read_text(), re.M))
    assert "ARENA_DATA" in read
    assert read - documented == set()
