"""The counts of positions that docs/ports.md publishes."""

import re
from pathlib import Path

_PAGE = (Path(__file__).parents[3] / "docs" / "ports.md").read_text("utf-8")

# For each variant and seed, the counts from depth 1 on.
COUNTS = {
    (variant, seed): counts.split(", ")
    for variant, seed, counts in re.findall(r"^\| `(\S+)` \| `(\d+)` \| ([\d, ]+) \|$", _PAGE, re.M)
}
