"""Each language's conventions: where its program starts, and what belongs to it."""

from bots.packages.languages.base import Conventions
from bots.packages.languages.c import CFamily
from bots.packages.languages.java import Java
from bots.packages.languages.javascript import JavaScript
from bots.packages.languages.python import Python
from bots.packages.languages.rust import Rust
from bots.packages.project import Project

__all__ = ["CONVENTIONS", "Conventions", "conventions_of"]

CONVENTIONS: tuple[type[Conventions], ...] = (Python, JavaScript, CFamily, Rust, Java)


def conventions_of(project: Project, language: str) -> Conventions | None:
    return next((kind(project) for kind in CONVENTIONS if language in kind.languages), None)
