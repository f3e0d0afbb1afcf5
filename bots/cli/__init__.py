"""`crapette`, the command line for bot authors. It never imports Django."""

import signal
import sys

__all__ = ["main"]


def main() -> None:
    try:
        from bots.cli import app  # slow enough for a Ctrl-C to land in it
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    app.main()
