"""Refusing an oversized request before it is read. Django would spool any amount to disk."""

from typing import Any

from bots.packages import MAX_PACKED_BYTES
from bots.sandbox import MB
from ladder.http.asgi_messages import Application, Message, Receive, Send, send_refusal
from ladder.http.paths import is_api_path
from ladder.refusals import Refusal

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
            await send_refusal(send, refusal, as_json=is_api_path(scope["path"]))

    return limiting
