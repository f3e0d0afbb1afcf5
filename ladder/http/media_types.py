"""Checking Content-Type and Accept before Django reads them, since it raises on odd ones."""

import codecs
import re
from typing import Any

from django.core.handlers.asgi import ASGIRequest
from django.http.multipartparser import MultiPartParserError
from django.utils.http import parse_header_parameters

from ladder.http.asgi_messages import Application, Receive, Send, send_refusal
from ladder.http.paths import is_api_path
from ladder.refusals import Refusal

Headers = list[tuple[bytes, bytes]]

FORM = "application/x-www-form-urlencoded"
MAX_CONTENT_TYPE_LENGTH = 1000
MALFORMED = (
    "The Content-Type header is malformed, or is over 1,000 characters. "
    "Send a plain one, such as application/json."
)
# Python's text codecs that raise even with errors="replace", or can yield a lone surrogate.
UNSAFE_CODECS = {"idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape", "utf-7"}
# Any parameter but a plain name=value. The site reads only `q` and `indent`.
ODD_PARAMETER = re.compile(rb";(?! *[\w-]+=[\w.+-]+ *(?:[,;]|$))[^,;]*")


class UnsupportedCharset(Refusal):
    status = 415

    def __init__(self) -> None:
        sentence = "The charset in the Content-Type header can't be used here. Send UTF-8."
        super().__init__("unsupported-media-type", sentence)


class MultipartCheckingRequest(ASGIRequest):
    def parse_file_upload(self, *arguments: Any) -> Any:
        try:
            return super().parse_file_upload(*arguments)
        except TypeError as error:  # from Python's header parser, for such as `a*=x; a*0=y`
            raise MultiPartParserError("A part's header is malformed.") from error


def check_media_types(application: Application) -> Application:
    async def checking(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        try:
            headers = _clean_headers(scope.get("headers", []), scope.get("path", ""))
        except Refusal as refusal:
            await send_refusal(send, refusal, as_json=is_api_path(scope["path"]))
        else:
            await application(scope | {"headers": headers}, receive, send)

    return checking


def _clean_headers(headers: Headers, path: str) -> Headers:
    cleaned = [
        (name, ODD_PARAMETER.sub(b"", value) if name == b"accept" else value)
        for name, value in headers
        if name != b"content-type"
    ]
    # Joined as Django joins a header that is sent twice.
    if content_type := b",".join(value for name, value in headers if name == b"content-type"):
        checked = _clean_content_type(content_type.decode("latin-1"), is_api_path(path))
        cleaned.append((b"content-type", checked.encode("latin-1")))
    return cleaned


def _clean_content_type(header: str, is_api: bool) -> str:
    try:
        if len(header) > MAX_CONTENT_TYPE_LENGTH:
            raise ValueError
        media_type, parameters = parse_header_parameters(header)
        charset = codecs.lookup(parameters.get("charset", "utf-8")).name
    except LookupError:
        return header  # Django takes a charset that it doesn't know to be UTF-8
    except (TypeError, ValueError):
        raise Refusal("parse-error", MALFORMED) from None
    if not _is_safe_for_text(charset):
        raise UnsupportedCharset
    if media_type == FORM and charset in ("utf-8", "ascii"):
        return FORM  # Django knows only one spelling of them
    if media_type == FORM and not is_api:
        raise UnsupportedCharset
    return header


def _is_safe_for_text(charset: str) -> bool:
    try:
        "".encode(charset)
    except (LookupError, UnicodeError):  # such as base64 or zlib
        return False
    return charset not in UNSAFE_CODECS
