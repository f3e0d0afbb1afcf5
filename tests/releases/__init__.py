"""What each release offered and stored, in a folder named after its commit."""

from pathlib import Path

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/surface.json"))
