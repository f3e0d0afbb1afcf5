import json

from ladder.config.log_format import JsonFormatter, UnknownHostFilter
from ladder.matches import match_jobs
from ladder.tasks.matches import play_match


def test_a_tasks_failure_is_one_line_with_its_match_and_its_traceback(monkeypatch, caplog):
    monkeypatch.setattr(match_jobs.MatchRunner, "run", lambda *_: 1 / 0)
    caplog.handler.setFormatter(JsonFormatter())
    play_match.apply((12,))
    [line] = map(json.loads, caplog.text.splitlines())
    assert (line["level"], line["task"], line["match_id"]) == ("error", "play_match", 12)
    assert "ZeroDivisionError" in line["traceback"]


def test_a_request_for_an_unknown_host_is_one_line_that_names_the_setting(client, caplog):
    caplog.handler.addFilter(UnknownHostFilter())
    assert client.get("/metrics", headers={"Host": "web:8000"}).status_code == 400
    [line] = caplog.text.splitlines()
    assert "'web:8000'. If that is this site, add it to ARENA_HOSTS." in line
