"""`crapette`, the command line for bot authors. It never imports Django."""

from bots.cli.app import main

__all__ = ["main"]
