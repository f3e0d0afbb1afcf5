"""Formatting the log: a clearer message for an unknown host, and JSON lines."""

import inspect
import json
import logging
import socket
from datetime import UTC, datetime

from celery import current_task
from django.core.exceptions import DisallowedHost

EXTRAS = ["match_id", "concern"]


class UnknownHostFilter(logging.Filter):
    """Django would log a traceback and suggest ALLOWED_HOSTS, which operators can't set."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.exc_info and isinstance(record.exc_info[1], DisallowedHost):
            host = vars(record)["request"].headers.get("Host", "")
            record.msg = (
                "Refused a request for %.100r. If that is this site, add it to ARENA_HOSTS."
            )
            record.args, record.exc_info, record.exc_text = (host,), None, None
        return True


class JsonFormatter(logging.Formatter):
    """Outside a task, `extra={"match_id": …}` says which match a line is about."""

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "host": socket.gethostname(),
            "pid": record.process,
            "logger": record.name,
            "message": record.getMessage(),
            **_current_task(),
        }
        line |= {name: getattr(record, name) for name in EXTRAS if hasattr(record, name)}
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line, default=str)


def _current_task() -> dict[str, object]:
    """Its name, and its arguments under their parameters' names, such as `match_id`."""
    if not current_task:
        return {}
    parameters = inspect.signature(current_task.run).parameters
    arguments = zip(parameters, current_task.request.args or (), strict=False)
    return {"task": current_task.name, **dict(arguments)}
