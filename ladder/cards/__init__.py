"""The only package that imports the engine. The rest of the site knows just the names below."""

from games.russian_bank import VARIANTS
from games.russian_bank.scoring import USUAL_TARGET

__all__ = ["USUAL_TARGET", "VARIANTS"]
