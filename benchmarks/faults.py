"""The long fault run: `python -m benchmarks.faults [MATCHES [SEED]]`. CI plays a short one."""

import sys
import tempfile
import time
from pathlib import Path

from tests.e2e.fault_run import fault_run


def main(matches: int = 500, seed: int = 1) -> None:
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        faults, figures = fault_run(Path(folder), matches, seed)
    print(f"Fault run with seed {seed}: every check held, in {time.monotonic() - began:.0f} s")
    for name, count in [*figures.items(), *sorted(faults.items())]:
        print(f"  {name.replace('_', ' ')}: {count}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
