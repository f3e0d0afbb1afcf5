"""A bot's main loop: requests on standard input, answers on standard output."""

import sys

import msgspec

from bots.protocol import encode
from bots.sdk.plans import Choose, Follower
from bots.sdk.view import View

_decode = msgspec.json.Decoder(View).decode


def run(choose: Choose) -> None:
    """Play a match with `choose`, which is given a `View` and returns a move or a list of moves.

    Meanwhile `print` writes to standard error, where it can't be taken for an answer.
    """
    stdout, sys.stdout = sys.stdout, sys.stderr
    # Whatever was printed before now may lack its newline, which would spoil the first answer.
    stdout.write("\n")
    stdout.flush()
    follower = Follower(choose)
    try:
        for line in sys.stdin.buffer:
            if not line.isspace():
                answer = follower.answer(_decode(line))
                sys.stderr.flush()
                stdout.buffer.write(encode(answer))
                stdout.buffer.flush()
    finally:
        sys.stdout = stdout
