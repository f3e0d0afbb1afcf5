"""`python -m bots.cli`, the same as `crapette`."""

from bots.cli import main

main()
