"""Games that a separate, plain implementation of the rules played.

Each of a round's `steps` is the seat to move, the legal moves, the faults as `move:duty`, the entry
then played, and `[shuffles, idle of seat 0, idle of seat 1, turns]`, all before that entry.
"""

import gzip
import json
from pathlib import Path

MATCHES_FILE = Path(__file__).with_name("matches.jsonl.gz")


def _read(path):
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


ROUNDS = _read(Path(__file__).with_name("rounds.jsonl.gz"))
MATCHES = _read(MATCHES_FILE)
