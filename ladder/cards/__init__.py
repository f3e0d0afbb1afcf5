"""The only package that imports the engine. Others get the variants from here."""

from games.russian_bank import VARIANTS
from games.russian_bank.scoring import USUAL_TARGET

__all__ = ["USUAL_TARGET", "VARIANTS"]
