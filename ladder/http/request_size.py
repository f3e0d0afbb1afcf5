"""Refusing an oversized request before it is read. Django would spool any amount to disk."""

import json
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from bots.packages import MAX_PACKED_BYTES
from bots.sandbox import MB
from ladder.refusals import Refusal

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[dict[str, Any], Receive, Send], Awaitable[None]]

# The margin lets an upload that is a little too large reach its form, which explains the limit.
MAX_REQUEST_BYTES = MAX_PACKED_BYTES * 3 // 2
TOO_LARGE = (
    f"That is too large: an upload is at most {MAX_PACKED_BYTES // MB} MB. "
    "Leave out build output and data that the bot doesn't need."
)


class _TooLarge(Refusal):
    status = 413


def limit_request_size(application: Application) -> Application:
    async def limiting(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        declared = int(dict(scope.get("headers", [])).get(b"content-length", 0))
        received = 0

        async def counting() -> Message:
            nonlocal received
            if declared <= MAX_REQUEST_BYTES:
                message = await receive()
                received += len(message.get("body", b""))
                if received <= MAX_REQUEST_BYTES:
                    return message
            raise _TooLarge("too-large", TOO_LARGE)

        try:
            await application(scope, counting, send)
        except _TooLarge as refusal:
            await send_refusal(send, refusal, as_json=scope["path"].startswith("/api/"))

    return limiting


async def send_refusal(send: Send, refusal: Refusal, *, as_json: bool) -> None:
    """Answer without Django: in the API's shape for an error, or else as plain text."""
    body = json.dumps({"code": refusal.code, "detail": str(refusal)}) if as_json else str(refusal)
    named = {"Content-Type": "application/json" if as_json else "text/plain", **refusal.headers}
    headers = [(name.lower().encode(), value.encode()) for name, value in named.items()]
    await send({"type": "http.response.start", "status": refusal.status, "headers": headers})
    await send({"type": "http.response.body", "body": body.encode()})
