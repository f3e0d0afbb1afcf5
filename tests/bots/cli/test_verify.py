import json
from pathlib import Path

from tests.vectors import MATCHES, MATCHES_FILE


def test_good_files_pass(crapette):
    Path("[bold]one.json").write_text(json.dumps(MATCHES[-1], indent=2), "utf-16")
    done = crapette("verify", "[bold]one.json", MATCHES_FILE)
    assert done.status == 0
    assert "[bold]one.json: the match follows the rules" in done.out
    assert "all 7 matches follow the rules" in done.out


def test_each_bad_file_is_named_with_its_first_fault(crapette):
    lines = [MATCHES[-1], MATCHES[-1] | {"variant": "\x1b[2J"}, {}]
    Path("two.jsonl").write_text("\n".join(map(json.dumps, lines)))
    done = crapette("verify", "two.jsonl", "missing.json", ".", MATCHES_FILE)
    assert done.status == 1
    two, missing, folder, good = done.out.splitlines()
    assert two.startswith(r"two.jsonl: match 2: '\x1b[2J' is not a variant")
    assert "No such file" in missing
    assert "Is a directory" in folder
    assert good.endswith("follow the rules")
