"""Log lines as JSON, each with the task that wrote it and what that task was about."""

import inspect
import json
import logging
import socket
from datetime import UTC, datetime

from celery import current_task


class JsonLines(logging.Formatter):
    """Outside a task, `extra={"match_id": …}` says which match a line is about."""

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "host": socket.gethostname(),
            "pid": record.process,
            "logger": record.name,
            "message": record.getMessage(),
            **_task_in_hand(),
        }
        if match_id := getattr(record, "match_id", None):
            line["match_id"] = match_id
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line, default=str)


def _task_in_hand() -> dict[str, object]:
    """Its name, and its arguments under their parameters' names, such as `match_id`."""
    if not current_task:
        return {}
    parameters = inspect.signature(current_task.run).parameters
    arguments = zip(parameters, current_task.request.args or (), strict=False)
    return {"task": current_task.name, **dict(arguments)}
