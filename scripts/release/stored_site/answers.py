"""The API's answers, in a form that later versions can be compared with."""

import hashlib
from typing import Any

from scripts.release.stored_site.visitor import Visitor

# These depend on when and where the site is asked.
CHANGING = ("_at", "url", "deadline", "grace", "time_left", "revision")


def answer_to(visitor: Visitor, route: str) -> Any:
    response = visitor.fetch("GET", route)
    if response.headers["Content-Type"] == "application/json":
        return _lasting(response.json())
    return hashlib.sha256(response.content).hexdigest()


def _lasting(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _lasting(each) for key, each in value.items() if not key.endswith(CHANGING)}
    return [_lasting(each) for each in value] if isinstance(value, list) else value
