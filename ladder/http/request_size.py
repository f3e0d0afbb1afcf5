"""Refusing an oversized request before it is read. Django would spool any amount to disk."""

import json
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from bots.packages import MAX_PACKED_BYTES
from bots.sandbox import MB

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[dict[str, Any], Receive, Send], Awaitable[None]]

# The margin lets an upload that is a little too large reach its form, and be told so there.
MAX_REQUEST_BYTES = MAX_PACKED_BYTES * 3 // 2
TOO_LARGE = (
    f"That is too large: an upload is at most {MAX_PACKED_BYTES // MB} MB. "
    "Leave out build output and data that the bot doesn't need."
)


class _TooLarge(Exception):
    pass


def limit_request_size(application: Application) -> Application:
    async def limiting(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        declared = int(dict(scope.get("headers", [])).get(b"content-length", 0))
        received = 0

        async def counting() -> Message:
            nonlocal received
            if declared > MAX_REQUEST_BYTES:
                raise _TooLarge
            message = await receive()
            received += len(message.get("body", b""))
            if received > MAX_REQUEST_BYTES:
                raise _TooLarge
            return message

        try:
            await application(scope, counting, send)
        except _TooLarge:
            await send_refusal(scope["path"], send, 413, "too-large", TOO_LARGE)

    return limiting


async def send_refusal(path: str, send: Send, status: int, code: str, sentence: str) -> None:
    """Answer without Django: in the API's shape for an error, or else as plain text."""
    if path.startswith("/api/"):
        kind, body = b"application/json", json.dumps({"code": code, "detail": sentence})
    else:
        kind, body = b"text/plain", sentence
    headers = [(b"content-type", kind)]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body.encode()})
