"""Talking to a site's API, and remembering which site and token to use."""

import os
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar
from urllib.parse import urlsplit

import msgspec

from bots.cli.terminal import fail

if TYPE_CHECKING:
    import httpx

_TIMEOUT_SECONDS = 120
T = TypeVar("T")


class SiteError(Exception):
    """The site refused, or couldn't be reached. `status` is None if it gave no answer."""

    def __init__(self, message: str, status: int | None = None, code: str = "") -> None:
        super().__init__(message)
        self.status, self.code = status, code


class _Refusal(msgspec.Struct):
    detail: object
    code: str = ""


class Account(msgspec.Struct):
    name: str


@dataclass(frozen=True)
class Site:
    url: str
    token: str = ""

    @classmethod
    def saved(cls) -> Self:
        """The site of the last `crapette login`."""
        try:
            return msgspec.json.decode(_login_file().read_bytes(), type=cls)
        except (OSError, msgspec.DecodeError):
            fail("You aren't logged in to a site. Run: crapette login URL")

    def save(self) -> None:
        file = _login_file()
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            # A temporary file is private from the moment that it exists.
            with tempfile.NamedTemporaryFile(dir=file.parent, delete=False) as draft:
                draft.write(msgspec.json.encode(self))
            Path(draft.name).replace(file)
        except OSError as error:
            fail(f"{file} can't be written: {error.strerror}.")

    def get(self, route: str, kind: type[T]) -> T:
        return self._decode(self.download(route), kind)

    def download(self, route: str) -> bytes:
        return self._request("GET", route).content

    def post(self, route: str, fields: dict[str, str], file: bytes | None = None) -> None:
        self._request("POST", route, fields, file)

    def _request(
        self,
        method: str,
        route: str,
        fields: dict[str, str] | None = None,
        file: bytes | None = None,
    ) -> "httpx.Response":
        import httpx  # slow to load, and most commands never need it

        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        try:
            response = httpx.request(
                method,
                f"{self.url}/api/v1/{route}",
                headers={"Accept": "application/json", **headers},
                json=fields if file is None else None,
                data=None if file is None else fields,
                files=None if file is None else {"file": ("bot.zip", file)},
                timeout=_TIMEOUT_SECONDS,
            )
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            raise SiteError(f"{self.url} can't be reached: {error}") from error
        if not response.is_success:
            raise self._refusal(response)
        return response

    def _refusal(self, response: "httpx.Response") -> SiteError:
        status = response.status_code
        if status == 401:
            advice = f"Make one at {self.url}/account/tokens/ and run: crapette login {self.url}"
            return SiteError(f"The site doesn't accept this token. {advice}", status)
        if response.is_redirect:  # not followed, since it would take the token elsewhere
            moved = response.headers.get("Location", "").partition("/api/v1/")[0]
            return SiteError(f"{self.url} has moved to {moved}. Use that address.", status)
        try:
            refusal = msgspec.json.decode(response.content, type=_Refusal)
        except msgspec.DecodeError:
            return SiteError(f"{self.url} answered {status} {response.reason_phrase}.", status)
        return SiteError(str(refusal.detail), status, refusal.code)

    def _decode(self, content: bytes, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(content, type=kind)
        except msgspec.DecodeError as error:
            raise SiteError(f"{self.url} doesn't answer like a Crapette Arena: {error}") from error


def site_address(url: str) -> str:
    """A site's address from any address on it. Without a scheme, only a local site is http."""
    url = url.strip()
    if "://" not in url:
        is_local = url.partition("/")[0].partition(":")[0] in ("localhost", "127.0.0.1")
        url = f"{'http' if is_local else 'https'}://{url}"
    try:
        parts = urlsplit(url)
    except ValueError as error:
        raise SiteError(f"{url} isn't an address: {error}") from error
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise SiteError(f"{url} isn't a site's address, such as http://127.0.0.1:8000.")
    return f"{parts.scheme}://{parts.netloc}"


def _login_file() -> Path:
    folder = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    return folder / "crapette" / "login.json"
