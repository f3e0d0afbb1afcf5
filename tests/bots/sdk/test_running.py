import subprocess
import sys
from itertools import islice

from bots.protocol import Answer, encode, parse_answer
from bots.record import read_records
from bots.referee import requests
from tests.vectors import MATCHES_FILE

CHATTY = """
import sys
from bots.sdk import run
print("loading...", end="")
def choose(view):
    print('{"move": "pass"}')
    print("half a line", end="")
    return view.legal[-1]
run(choose)
print(sorted({"numpy", "games"} & set(sys.modules)), file=sys.stderr)
"""


def test_print_is_harmless_and_a_plain_bot_loads_neither_the_engine_nor_numpy():
    record = next(read_records(MATCHES_FILE.read_bytes()))
    asked = [request for request, _ in islice(requests(record, 0), 3)]
    lines = b"".join(map(encode, asked))
    done = subprocess.run([sys.executable, "-c", CHATTY], input=lines, capture_output=True)
    answers = list(filter(None, map(parse_answer, done.stdout.splitlines())))
    assert answers == [Answer(request.legal[-1]) for request in asked]
    assert done.stderr.decode() == '{"move": "pass"}\nhalf a line' * 3 + "[]\n"
