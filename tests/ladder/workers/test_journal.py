import json

from ladder.matches import running
from ladder.ops.tasks.matches import play_match
from ladder.workers.journal import JsonLines, PlainWords


def test_a_tasks_failure_is_one_line_with_its_match_and_its_traceback(monkeypatch, caplog):
    monkeypatch.setattr(running, "run", lambda *_: 1 / 0)
    caplog.handler.setFormatter(JsonLines())
    play_match.apply((12,))
    [line] = map(json.loads, caplog.text.splitlines())
    assert (line["level"], line["task"], line["match_id"]) == ("error", "play_match", 12)
    assert "ZeroDivisionError" in line["traceback"]


def test_a_request_for_an_unknown_host_is_one_line_that_names_the_setting(client, caplog):
    caplog.handler.addFilter(PlainWords())
    assert client.get("/metrics", headers={"Host": "web:8000"}).status_code == 400
    [line] = caplog.text.splitlines()
    assert "'web:8000'. If that is this site, add it to ARENA_HOSTS." in line
