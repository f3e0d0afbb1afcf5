"""Finishing a form's request even if the browser has gone, as it has after a double click.

Django would cancel it halfway: after the view has acted, but before the session and the response
are saved for the second click.
"""

import asyncio
from typing import Any

from ladder.http.asgi_messages import Application, Message, Receive, Send
from ladder.http.paths import is_api_path


def finish_forms_after_disconnect(application: Application) -> Application:
    async def finishing(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        has_whole_body = False

        async def receive_only_the_body() -> Message:
            nonlocal has_whole_body
            if has_whole_body:
                await asyncio.Event().wait()  # Django cancels this once it has responded
            message = await receive()
            has_whole_body = not message.get("more_body", False)
            return message

        is_form = scope.get("method") == "POST" and not is_api_path(scope["path"])
        await application(scope, receive_only_the_body if is_form else receive, send)

    return finishing
